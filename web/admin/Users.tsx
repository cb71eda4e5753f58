import { Ban, Lock, Monitor, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { UserItem } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Panel } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import { useDialog } from './use-dialog.ts';
import { AddUser, EditUser, SetPassword, Unlock } from './UserDialogs.tsx';

export function Users(): ReactElement {
  const { dialog, open, close, revision } = useDialog();
  const { value: users, error } = useResource('/users', revision, getAll<UserItem>);
  const action = (label: string, Opened: typeof EditUser, account: UserItem): ReactElement => (
    <Button
      size="small"
      aria-label={`${label}: ${account.user}`}
      onClick={() => open(<Opened account={account} onClose={close} />)}
    >
      {label}
    </Button>
  );
  return (
    <Panel
      title="Users"
      aside={
        <Button size="small" icon={Plus} onClick={() => open(<AddUser onClose={close} />)}>
          Add a user
        </Button>
      }
    >
      {users ? (
        <table className="table admin-table">
          <thead>
            <tr>
              <th>User name</th>
              <th>Full name</th>
              <th>Role</th>
              <th>Status</th>
              <th>
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {users.map((account) => (
              <tr key={account.user}>
                <th scope="row">{account.user}</th>
                <td className="admin-name">{account.fullName}</td>
                <td>{account.role}</td>
                <td>
                  <Standing account={account} />
                </td>
                <td>
                  <div className="row admin-actions">
                    {account.lockedUntil && action('Unlock', Unlock, account)}
                    {action('Edit', EditUser, account)}
                    {action('Set password', SetPassword, account)}
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <Awaiting error={error} />
      )}
      {dialog}
    </Panel>
  );
}

function Standing({ account: { disabled, lockedUntil, display, demo } }: { account: UserItem }): ReactElement {
  return (
    <div className="row">
      {!disabled && !lockedUntil && 'Enabled'}
      {disabled && <Badge icon={Ban}>Disabled</Badge>}
      {lockedUntil && (
        <Badge tone="warning" icon={Lock}>
          Locked until <Time at={lockedUntil} />
        </Badge>
      )}
      {display && <Badge icon={Monitor}>Display</Badge>}
      {demo && <Badge>Demo</Badge>}
    </div>
  );
}
