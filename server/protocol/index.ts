/** What the server and the browser say to each other, below `/api/v1` and over socket.io. */
import type { DocumentKind, Document } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import type { AlarmItem, AlarmSummary } from './alarms.ts';
import type { BatchSummary, BatchView, PhaseView, PromptItem, UnitView } from './runs.ts';

export * from './alarms.ts';
export * from './equipment.ts';
export * from './history.ts';
export * from './jobs.ts';
export * from './publisher.ts';
export * from './admin.ts';
export * from './audit.ts';
export * from './change.ts';
export * from './record.ts';
export * from './review.ts';
export * from './runs.ts';

export const ROLES = ['viewer', 'author', 'operator', 'supervisor', 'admin', 'system'] as const;
export type Role = (typeof ROLES)[number];

/** Who may do what. The server enforces this table, and the pages explain themselves from it. */
export const PERMISSIONS = {
  read: ROLES,
  author: ['author', 'admin'],
  probe: ['author', 'supervisor', 'admin'],
  operate: ['operator', 'supervisor', 'admin'],
  deliver: ['system', 'admin'],
  order: ['system', 'supervisor', 'admin'],
  maintain: ['admin'],
  review: ['supervisor'],
  approve: ['supervisor'],
  audit: ['supervisor', 'admin'],
  administer: ['admin'],
} as const satisfies Record<string, readonly Role[]>;
export type Permission = keyof typeof PERMISSIONS;

export function may(role: Role, permission: Permission): boolean {
  return PERMISSIONS[permission].some((allowed) => allowed === role);
}

export interface Page<Item> {
  items: Item[];
  /** Pass it as `?after=` for the next page. */
  next: string | null;
}

/** RFC 9457. `detail` is a sentence for the user. */
export interface ProblemDocument {
  type: string;
  title: string;
  status: number;
  detail: string;
  code: string;
  /** For documents that fail admission. */
  problems?: Problem[];
  /** For a refusal with several causes. */
  details?: string[];
}

export interface Credentials {
  user: string;
  password: string;
}

/** `POST /login` and `GET /me`. */
export interface Identity {
  user: string;
  fullName: string;
  role: Role;
}

/** `GET /setup`, which is open. */
export interface SetupStatus {
  /** There is no account yet, so `POST /setup` with `{ user, fullName, password }` makes the first admin. */
  needed: boolean;
  /** The demo accounts exist. */
  demo: boolean;
}

/** `GET /documents[?kind=]` lists the latest version of each. */
export interface DocumentSummary {
  kind: DocumentKind;
  name: string;
  version: number;
  description: string;
  author: string;
  createdAt: string;
}

/** `GET /documents/{kind}/{name}` and `…/versions/{n}`, and the items of `GET /documents?content=true`. */
export interface DocumentVersion extends DocumentSummary {
  /** As it was sent, comments included. */
  text: string;
  document: Document;
}

/** `POST /documents[?base=n]`. With `base`, a single document whose latest version is not `n` gets 409. */
export interface SavedDocuments {
  items: DocumentSummary[];
  /** Warnings. */
  problems: Problem[];
}

/** `GET /drafts` lists every author's. Each author has at most one of a document. */
export interface DraftSummary {
  kind: DocumentKind;
  name: string;
  author: string;
  /** The version that it started from; 0 for a new document. */
  base: number;
  /** Its writer makes one up for each write, and so can tell afterwards whether an unanswered write landed. */
  revision: string;
  savedAt: string;
}

/** `GET /drafts/{kind}/{name}`, which gives only the caller's own. */
export interface Draft extends DraftSummary {
  /** As it was typed, which need not even be YAML. */
  text: string;
}

/** `GET /documents/{kind}/{name}/activity`. */
export interface DocumentActivity {
  /** The latest; 0 while there is none. */
  version: number;
  drafts: DraftSummary[];
}

/** What a socket may watch, and what it is then sent: at once, and again whenever it changes. */
export interface Topics {
  units: UnitView[];
  prompts: PromptItem[];
  /** The open ones. */
  alarms: AlarmItem[];
  /** All that a banner needs, however many are open. */
  'alarm-summary': AlarmSummary;
  /** Those that have started and not ended, oldest first. */
  batches: BatchSummary[];
  /** Changes with anything below `/jobs`, so that a page knows when to fetch again. */
  jobs: { revision: number };
  /** Likewise with every ruling, sign-off, release and rejection. */
  review: { revision: number };
  /** `journalSeq` is the last committed entry, so that a page knows when to fetch more. */
  [phase: `phase:${string}`]: PhaseView & { journalSeq: number };
  [batch: `batch:${string}`]: BatchView & { journalSeq: number };
}
export type Topic = keyof Topics;

export interface ClientEvents {
  watch: (topic: Topic) => void;
  unwatch: (topic: Topic) => void;
}

export interface ServerEvents {
  update: <Name extends Topic>(topic: Name, value: Topics[Name]) => void;
  /** Once a second, with the server's time, so that a page can tell a silent server from a quiet plant. */
  heartbeat: (wallMs: number) => void;
  /** In place of the heartbeat, while the server cannot act on the plant. */
  outage: (cause: string) => void;
}
