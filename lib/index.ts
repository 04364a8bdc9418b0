// `minesweeper/cdk`. In the package, the functions' bundles lie ready beside this file.
import { join } from "node:path";
import type { Construct } from "constructs";
import { Minesweeper as Unbundled } from "./minesweeper.ts";
import type { MinesweeperProps } from "./props.ts";

export type { Domain, FunctionOverrides, MinesweeperProps } from "./props.ts";

/** The Minesweeper service, for a CDK app of your own. */
export class Minesweeper extends Unbundled {
  constructor(scope: Construct, id: string, props: MinesweeperProps = {}) {
    super(scope, id, props, { bundles: join(__dirname, "functions") });
  }
}
