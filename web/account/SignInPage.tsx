import { useRef, useState, type ReactElement } from 'react';
import { signIn } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { Button } from '../ui/Button.tsx';
import { Field, Input } from '../ui/Field.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Doorway } from './Doorway.tsx';

export function SignInPage({ demo, expired }: { demo: boolean; expired: boolean }): ReactElement {
  const [user, setUser] = useState('');
  const [password, setPassword] = useState('');
  const passwordBox = useRef<HTMLInputElement>(null);
  const { run, error } = useAction();
  const submit = (): void =>
    run(() =>
      signIn({ user: user.trim(), password }).finally(() => {
        setPassword('');
        passwordBox.current?.focus();
      }),
    );
  return (
    <Doorway title="Sign in" onSubmit={submit}>
      {expired && !error && (
        <Notice tone="warning" title="Your session has ended">
          Batches go on, but this screen shows no alarms. Sign in to go back to where you were.
        </Notice>
      )}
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
      <Field label="Password">
        <Input
          ref={passwordBox}
          required
          type="password"
          autoComplete="current-password"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Field>
      <Button type="submit" variant="primary">
        Sign in
      </Button>
      {demo && <DemoAccounts />}
    </Doorway>
  );
}

const DEMO_ACCOUNTS = [
  ['operator', 'starts phases and answers prompts'],
  ['author', 'edits phases'],
  ['supervisor', 'reviews, releases and approves'],
  ['admin', 'manages users and tokens'],
];

function DemoAccounts(): ReactElement {
  return (
    <div className="demo-accounts">
      <p>
        Each demo account has the password <code>demo</code>.
      </p>
      <dl>
        {DEMO_ACCOUNTS.map(([user, work]) => (
          <div key={user}>
            <dt>
              <code>{user}</code>
            </dt>
            <dd>{work}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
