import { h, render } from "preact";
import { keepSignedIn } from "./account.ts";
import { App } from "./app.tsx";
import { openDroppedAndPasted } from "./files/open.tsx";
import { keepFocus } from "./focus.ts";
import { keepCurrentGame } from "./play/current-game.ts";
import { followTheme } from "./preferences.ts";
import { keepVisit } from "./rooms/visit.ts";

followTheme();
keepSignedIn();
keepCurrentGame();
keepVisit();
keepFocus();
openDroppedAndPasted();
render(h(App, null), document.body);
