import { useState, type ReactElement } from 'react';
import { createFirstAdmin } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { Button } from '../ui/Button.tsx';
import { Field, Input } from '../ui/Field.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Doorway } from './Doorway.tsx';
import { useNewPassword } from './use-new-password.tsx';

export function SetupPage(): ReactElement {
  const [user, setUser] = useState('');
  const [fullName, setFullName] = useState('');
  const password = useNewPassword('Password');
  const { run, error } = useAction();
  const submit = (): void => run(async () => createFirstAdmin({ user, fullName, password: password.read() }));
  return (
    <Doorway title="Create the first admin" subtitle="This server has no accounts yet." onSubmit={submit}>
      <ErrorNotice error={error} />
      <Field label="User name">
        <Input
          required
          autoComplete="username"
          autoCapitalize="none"
          value={user}
          onChange={(event) => setUser(event.target.value)}
        />
      </Field>
      <Field label="Full name" hint="It is recorded with everything that you sign.">
        <Input required autoComplete="name" value={fullName} onChange={(event) => setFullName(event.target.value)} />
      </Field>
      {password.fields}
      <Button type="submit" variant="primary">
        Create and sign in
      </Button>
    </Doorway>
  );
}
