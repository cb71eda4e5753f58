import type { ReactElement } from 'react';
import type { Permission } from '../../server/protocol/index.ts';
import { useLinkLost } from '../api/link.ts';
import { useObstacle } from '../api/session.ts';
import { Notice } from '../ui/Notice.tsx';

/** Tells someone who may only watch why they cannot do `what`. A lost connection has its own banner. */
export function RoleNotice({
  what,
  permission = 'operate',
}: {
  what: string;
  permission?: Permission;
}): ReactElement | null {
  const obstacle = useObstacle(permission);
  const lost = useLinkLost();
  return obstacle && !lost ? <Notice>{`You cannot ${what}. ${obstacle}`}</Notice> : null;
}
