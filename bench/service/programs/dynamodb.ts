// A DynamoDB server with its tables in memory. It tells its parent where it is.
import { startDynalite } from "@minesweeper/local/dynalite";

startDynalite().then(({ url }) => process.send?.({ url }));
process.on("disconnect", () => process.exit());
