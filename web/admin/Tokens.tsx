import { KeyRound, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { ROLES, type NewToken, type Role, type TokenItem } from '../../server/protocol/index.ts';
import { getAll, post } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Field, Input } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Panel } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import { FormDialog } from './FormDialog.tsx';
import { RoleField } from './RoleField.tsx';
import { useDialog } from './use-dialog.ts';

export function Tokens(): ReactElement {
  const { dialog, open, close, revision } = useDialog();
  const { value: tokens, error } = useResource('/tokens', revision, getAll<TokenItem>);
  const [made, setMade] = useState<NewToken | null>(null);
  const revoke = (name: string): void =>
    open(
      <FormDialog
        title={`Revoke ${name}`}
        description="Whatever uses a token of this name is disconnected at once. This cannot be undone."
        action="Revoke"
        variant="danger"
        onSubmit={() => post(`/tokens/${encodeURIComponent(name)}/revoke`)}
        onClose={close}
      />,
    );
  return (
    <Panel
      title="Tokens"
      aside={
        <Button size="small" icon={Plus} onClick={() => open(<MakeToken onMade={setMade} onClose={close} />)}>
          Make a token
        </Button>
      }
    >
      {made && (
        <div className="panel-body">
          <Notice
            title={`Copy the token ${made.name} now. It is not shown again.`}
            action={
              <Button size="small" onClick={() => setMade(null)}>
                Hide
              </Button>
            }
          >
            <code className="admin-secret">{made.token}</code>
          </Notice>
        </div>
      )}
      {tokens ? <TokenTable tokens={tokens} onRevoke={revoke} /> : <Awaiting error={error} />}
      {dialog}
    </Panel>
  );
}

function TokenTable({ tokens, onRevoke }: { tokens: TokenItem[]; onRevoke: (name: string) => void }): ReactElement {
  if (tokens.length === 0) {
    return (
      <EmptyState icon={KeyRound} title="No tokens">
        Make one for each MES, laboratory system or script that calls this server.
      </EmptyState>
    );
  }
  return (
    <table className="table admin-table">
      <thead>
        <tr>
          <th>Name</th>
          <th>Role</th>
          <th>Made</th>
          <th>By</th>
          <th>
            <span className="visually-hidden">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {tokens.map(({ name, role, createdAt, createdBy }, index) => (
          <tr key={`${name} ${createdAt ?? index}`}>
            <th scope="row">{name}</th>
            <td>{role}</td>
            <td>{createdAt && <Time at={createdAt} withDate />}</td>
            <td className="admin-name">{createdBy}</td>
            <td>
              <div className="row admin-actions">
                <Button size="small" aria-label={`Revoke: ${name}`} onClick={() => onRevoke(name)}>
                  Revoke
                </Button>
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function MakeToken({ onMade, onClose }: { onMade: (made: NewToken) => void; onClose: () => void }): ReactElement {
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('system');
  return (
    <FormDialog
      title="Make a token"
      description="A token lets other software act in its role. It cannot sign."
      action="Make"
      onSubmit={async () => onMade(await post('/tokens', { name, role }))}
      onClose={onClose}
    >
      <Field label="Name" hint="Records show it as token:NAME.">
        <Input
          required
          autoComplete="off"
          autoCapitalize="none"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <RoleField roles={ROLES} value={role} onChange={setRole} />
    </FormDialog>
  );
}
