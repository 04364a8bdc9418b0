import { h, render } from "preact";
import { keepSignedIn } from "./account.ts";
import { App } from "./app.tsx";
import { openDroppedAndPasted } from "./files/open.tsx";
import { keepFocus } from "./focus.ts";
import { keepCurrentRound } from "./play/current-round.ts";
import { followTheme } from "./preferences.ts";
import { keepVisit } from "./rooms/visit.ts";

followTheme();
keepSignedIn();
keepCurrentRound();
keepVisit();
keepFocus();
openDroppedAndPasted();
render(h(App, null), document.body);
