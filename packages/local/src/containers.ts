// How a Lambda container finds a store on the host. A container's loopback is not the host's.
import { execFileSync } from "node:child_process";
import { BlockList } from "node:net";
import { SetupError } from "@minesweeper/service/platform/settings";

/** Where the store listens, when not on loopback, and the only peers that it will talk to. */
export interface Reach {
  readonly host: string;
  readonly peers: BlockList;
}

export interface ContainerNetwork {
  /** Without one, the store stays on loopback. */
  readonly reach?: Reach;
  /** The host, as a container names it. */
  readonly hostName: string;
}

const BRIDGE_FORMAT = "{{(index .IPAM.Config 0).Subnet}} {{(index .IPAM.Config 0).Gateway}}";

export function containerNetwork(): ContainerNetwork {
  const system = docker("info", "--format", "{{.OperatingSystem}}");
  // An engine in a virtual machine forwards this name to the host's loopback.
  if (process.platform !== "linux" || system.includes("Docker Desktop")) {
    return { hostName: "host.docker.internal" };
  }

  const bridge = docker("network", "inspect", "bridge", "--format", BRIDGE_FORMAT);
  const [subnet = "", prefix, gateway] = bridge.split(/[/ ]/);
  // Docker leaves the gateway unsaid when it is the subnet's first address.
  const host = gateway || subnet.replace(/\.0$/, ".1");
  // Linux answers for the bridge's address on every interface, so binding to it is not enough.
  const peers = new BlockList();
  peers.addSubnet(subnet, Number(prefix));
  return { reach: { host, peers }, hostName: host };
}

function docker(...args: string[]): string {
  try {
    return execFileSync("docker", args, { encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    throw new SetupError(
      "sam local needs a running container engine. Install and start Docker: https://docs.docker.com/get-docker/",
    );
  }
}
