import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

// Only with a timeout does the agent drop an idle connection before the server does.
const agent = new Agent({ keepAlive: true, timeout: 60_000 });

/** A bare HTTP client, so that the load takes as little of the machine as it can. */
export class Caller {
  readonly url: string;
  readonly headers: Record<string, string>;

  constructor(url: string, headers: Record<string, string> = {}) {
    this.url = url;
    this.headers = { "content-type": "application/json", ...headers };
  }

  /** A POST if there is a body. Any refusal ends the benchmark. */
  send(path: string, body?: object): Promise<string> {
    const options = { agent, method: body ? "POST" : "GET", headers: this.headers };
    return new Promise((resolve, reject) => {
      request(this.url + path, options, async (response) => {
        const answer = await text(response);
        if (Number(response.statusCode) < 300) resolve(answer);
        else reject(new Error(`${path} answered ${response.statusCode}: ${answer}`));
      })
        .on("error", reject)
        .end(JSON.stringify(body));
    });
  }

  async newGame(settings: object): Promise<string> {
    return JSON.parse(await this.send("/game?view=rows", settings)).gameId;
  }

  async signUp(username: string): Promise<Caller> {
    const { token } = JSON.parse(await this.send("/account", { username, password: "benchmark" }));
    return new Caller(this.url, { authorization: `Bearer ${token}` });
  }
}
