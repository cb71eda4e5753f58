import type { Identity, Role } from './index.ts';

/** `system` is for tokens alone. */
export const PERSON_ROLES = ['viewer', 'author', 'operator', 'supervisor', 'admin'] as const satisfies Role[];

/** A screen that anyone can walk up to must not be one that edits, approves or administers. */
export const DISPLAY_ROLES: readonly Role[] = ['viewer', 'operator'];

export const SHORTEST_PASSWORD = 8;

/** What `POST /users/{name}` may change. It takes any of these. */
export interface AccountTraits {
  fullName: string;
  role: Role;
  disabled: boolean;
  /** A control-room display, whose sessions end neither from idleness nor from age. */
  display: boolean;
}

/** `GET /users`. */
export interface UserItem extends Identity, AccountTraits {
  demo: boolean;
  /** Null unless it is locked now. */
  lockedUntil: string | null;
}

/** `GET /tokens`. A token from an early release has no record of its making here. */
export interface TokenItem {
  name: string;
  role: Role;
  createdAt: string | null;
  createdBy: string | null;
}

/** `POST /tokens` with `{ name, role }`. The secret is never shown again. */
export interface NewToken {
  name: string;
  role: Role;
  token: string;
}

/** `GET /me/session`, which does not count as activity, and `POST /me/activity`, which does. */
export interface SessionStatus {
  display: boolean;
  /** Null if idleness does not end this session. */
  idle: { limitMs: number; leftMs: number } | null;
}

/** `GET /nodes`, which is empty unless the server is part of a cluster. */
export interface NodeItem {
  id: string;
  url: string;
  roles: string[];
  liveRuns: number;
  /** It is handing its runs over. */
  leaving: boolean;
  /** It gave this answer. */
  self: boolean;
}
