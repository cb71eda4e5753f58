import { useState, type ReactElement } from 'react';
import type { SessionStatus } from '../../server/protocol/index.ts';
import { useNewPassword } from '../account/use-new-password.tsx';
import { post } from '../api/client.ts';
import { useIdentity } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { useResource } from '../api/use-resource.ts';
import { Button } from '../ui/Button.tsx';
import { Field, Input } from '../ui/Field.tsx';
import { Form } from '../ui/Form.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';

export default function AccountPage(): ReactElement {
  const identity = useIdentity();
  const { value: session } = useResource<SessionStatus>('/me/session');
  const [changed, setChanged] = useState(false);
  return (
    <Page narrow>
      <PageHeader
        title="Your account"
        subtitle={
          identity && `${identity.fullName} (${identity.user}), ${identity.role}. ${session ? lifeOf(session) : ''}`
        }
      />
      <Panel title="Change your password">
        <div className="panel-body">
          {changed ? (
            <Notice title="Your password has been changed">You are signed out everywhere but here.</Notice>
          ) : (
            <PasswordForm onChanged={() => setChanged(true)} />
          )}
        </div>
      </Panel>
    </Page>
  );
}

function lifeOf({ display, idle }: SessionStatus): string {
  if (display) return 'This is a control-room display, which stays signed in.';
  if (idle) return `You are signed out after ${Math.round(idle.limitMs / 60_000)} min without a touch or a key.`;
  return 'A session lasts seven days.';
}

function PasswordForm({ onChanged }: { onChanged: () => void }): ReactElement {
  const [password, setPassword] = useState('');
  const newPassword = useNewPassword('New password');
  const { run, error } = useAction();
  const submit = (): void =>
    run(async () => {
      await post('/me/password', { password, newPassword: newPassword.read() });
      onChanged();
    });
  return (
    <Form onSubmit={submit}>
      <ErrorNotice error={error} />
      <Field label="Current password">
        <Input
          required
          type="password"
          autoComplete="current-password"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Field>
      {newPassword.fields}
      <div>
        <Button type="submit" variant="primary">
          Change password
        </Button>
      </div>
    </Form>
  );
}
