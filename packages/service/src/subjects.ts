// The subjects that keep items. They are called in this order, so what others can see of a player
// goes before their games do.
import { accounts } from "./accounts/subject.ts";
import { admin } from "./admin/subject.ts";
import { challenges } from "./challenges/subject.ts";
import { competing } from "./competing/subject.ts";
import { games } from "./games/subject.ts";
import { rooms } from "./rooms/subject.ts";
import type { Subject } from "./services.ts";
import { webhooks } from "./webhooks/subject.ts";

export const SUBJECTS: readonly Subject[] = [
  rooms,
  competing,
  challenges,
  accounts,
  webhooks,
  admin,
  games,
];
