import type { Generated } from 'kysely';
import type { AccountTraits } from '../protocol/index.ts';
import type { AccountRow, SessionRow, TokenRow } from './schema.ts';

/** The columns that say how an account stands. A new one is enabled, unlocked and no display. */
export interface Standing {
  disabled: Generated<number>;
  display: Generated<number>;
  /** In a row, since the last right one, lock or unlock. */
  wrongPasswords: Generated<number>;
  lockedUntil: string | null;
}

export interface AdminSchema {
  accounts: AccountRow & Standing;
  /** `activeAt` is null for a program's session, which is never idle. */
  sessions: SessionRow & { activeAt: string | null };
  tokens: TokenRow & { createdAt: string | null; createdBy: string | null };
}

export type AdminFact =
  | { type: 'account-changed'; name: string; from: Partial<AccountTraits>; to: Partial<AccountTraits> }
  | { type: 'account-locked'; name: string; until: string; address: string }
  | { type: 'account-unlocked' | 'password-set'; name: string }
  | { type: 'password-refused'; address: string }
  | { type: 'password-changed' | 'idle-logout' };
