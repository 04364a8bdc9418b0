// The subjects that have a kind of game or keep items. They are called in this order, so what others
// can see of a player goes before their games do.
import { accounts } from "./accounts/subject.ts";
import { admin } from "./admin/subject.ts";
import { challenges } from "./challenges/subject.ts";
import { competing } from "./competing/subject.ts";
import { games } from "./games/subject.ts";
import { imports } from "./imports/subject.ts";
import { rooms } from "./rooms/subject.ts";
import type { Subject } from "./services.ts";
import { webhooks } from "./webhooks/subject.ts";

export const SUBJECTS: readonly Subject[] = [
  rooms,
  competing,
  challenges,
  imports,
  accounts,
  webhooks,
  admin,
  games,
];

export const KIND_NAMES = SUBJECTS.flatMap(({ kinds = {} }) => Object.keys(kinds));
