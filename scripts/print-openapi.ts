import { openApiDocument } from "@minesweeper/reference";
import { KIND_NAMES } from "@minesweeper/service/subjects";
import { servedRoutes } from "../functions/index.ts";

console.log(JSON.stringify(openApiDocument(servedRoutes(), KIND_NAMES)));
