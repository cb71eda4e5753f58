import type { Pin } from '../../server/protocol/index.ts';
import { documentPath, type DocumentKey } from '../editor/library/kinds.ts';

/** With `compared`, it opens on the difference of those versions. */
export function historyAddress(of: DocumentKey, compared?: { from: number; to: number }): string {
  return `/history${documentPath(of)}${compared ? `?from=${compared.from}&to=${compared.to}` : ''}`;
}

export function approvalAddress(of: Pin): string {
  return `/approvals${documentPath(of)}/${of.version}`;
}

/** Below `/api/v1`. */
export function versionPath(of: Pin): string {
  return `/documents${documentPath(of)}/versions/${of.version}`;
}
