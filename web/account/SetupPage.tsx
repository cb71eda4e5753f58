import { useState, type ChangeEvent, type ReactElement } from 'react';
import { createFirstAdmin } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { Button } from '../ui/Button.tsx';
import { Field, Input } from '../ui/Field.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Doorway } from './Doorway.tsx';

export function SetupPage(): ReactElement {
  const [form, setForm] = useState({ user: '', fullName: '', password: '', repeated: '' });
  const { run, error } = useAction();
  const bind = (name: keyof typeof form) => ({
    required: true,
    value: form[name],
    onChange: (event: ChangeEvent<HTMLInputElement>) => setForm({ ...form, [name]: event.target.value }),
  });
  const submit = (): void =>
    run(async () => {
      if (form.password !== form.repeated) throw new Error('The two passwords differ. Type both again.');
      await createFirstAdmin({ user: form.user.trim(), fullName: form.fullName.trim(), password: form.password });
    });
  return (
    <Doorway title="Create the first admin" subtitle="This server has no accounts yet." onSubmit={submit}>
      <ErrorNotice error={error} />
      <Field label="User name">
        <Input autoComplete="username" autoCapitalize="none" {...bind('user')} />
      </Field>
      <Field label="Full name" hint="It is recorded with everything that you sign.">
        <Input autoComplete="name" {...bind('fullName')} />
      </Field>
      <Field label="Password">
        <Input type="password" autoComplete="new-password" {...bind('password')} />
      </Field>
      <Field label="Password again">
        <Input type="password" autoComplete="new-password" {...bind('repeated')} />
      </Field>
      <Button type="submit" variant="primary">
        Create and sign in
      </Button>
    </Doorway>
  );
}
