// Loads bundles in plain Node, as Lambda does, and invokes them for the test that forked it.
const crypto = require("node:crypto");

// A real hash takes a good part of a second, and a bundle has no setting for its cost.
const { scrypt } = crypto;
crypto.scrypt = (password, salt, length, _cost, done) =>
  scrypt(password, salt, length, { N: 16 }, done);

process.on("message", async ({ bundle, event }) => {
  const context = { awsRequestId: "request", getRemainingTimeInMillis: () => 30_000 };
  process.send((await require(bundle).handler(event, context)) ?? {});
});
