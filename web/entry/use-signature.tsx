import { useRef, useState, type ReactElement } from 'react';
import type { Credentials } from '../../server/protocol/index.ts';
import { Field, Input } from '../ui/Field.tsx';
import './entry.css';

interface SignatureForm {
  fields: ReactElement;
  /** Hands the signature over and forgets the password, so that each attempt asks anew. */
  take: () => Credentials;
}

/** `focused` is false in a form that asks for other things first. */
export function useSignature(suggestedUser: string, { focused = true } = {}): SignatureForm {
  const [user, setUser] = useState(suggestedUser);
  const [password, setPassword] = useState('');
  const passwordBox = useRef<HTMLInputElement>(null);
  const fields = (
    <div className="field-pair">
      <Field label="User name">
        <Input
          required
          autoComplete="off"
          autoCapitalize="none"
          value={user}
          onChange={(event) => setUser(event.target.value)}
        />
      </Field>
      <Field label="Password">
        {/* A signature is typed by its signer, so the browser is told that there is nothing to remember. */}
        <Input
          ref={passwordBox}
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- or a password typed at once would show in the name's box
          autoFocus={focused && suggestedUser !== ''}
          required
          type="password"
          autoComplete="one-time-code"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Field>
    </div>
  );
  const take = (): Credentials => {
    setPassword('');
    passwordBox.current?.focus();
    return { user: user.trim(), password };
  };
  return { fields, take };
}
