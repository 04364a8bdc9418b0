// A cold start: loads one bundle, answers the event on standard input, and reports what that took.
const { readFileSync, statSync, writeSync } = require("node:fs");

const event = JSON.parse(readFileSync(0, "utf8"));
const start = performance.now();
const getRemainingTimeInMillis = () => 10_000 - (performance.now() - start);
const context = { awsRequestId: "00000000-0000-0000-0000-000000000000", getRemainingTimeInMillis };

require(process.argv[2] ?? "")
  .handler(event, context)
  .then((/** @type {{statusCode: number, headers?: object}} */ result) => {
    const ms = performance.now() - start;
    // Lambda's limit is on the whole result, as JSON.
    const bytes = Buffer.byteLength(JSON.stringify(result));
    const megabytes = process.resourceUsage().maxRSS / 1024;
    const loaded = Object.keys(require.cache).filter((file) => file !== __filename);
    const codeBytes = loaded.reduce((sum, file) => sum + statSync(file).size, 0);
    const { statusCode: status, headers } = result;
    writeSync(3, JSON.stringify({ status, headers, ms, bytes, megabytes, codeBytes }));
    process.exit();
  });
