import { useState, type ReactElement } from 'react';
import { SHORTEST_PASSWORD } from '../../server/protocol/index.ts';
import { Field, Input } from '../ui/Field.tsx';

interface NewPassword {
  fields: ReactElement;
  /** Throws if it was not typed the same both times. */
  read: () => string;
}

export function useNewPassword(label: string): NewPassword {
  const [password, setPassword] = useState('');
  const [repeated, setRepeated] = useState('');
  const box = { required: true, type: 'password', autoComplete: 'new-password' };
  const fields = (
    <>
      <Field label={label} hint={`At least ${SHORTEST_PASSWORD} characters.`}>
        <Input {...box} value={password} onChange={(event) => setPassword(event.target.value)} />
      </Field>
      <Field label={`${label} again`}>
        <Input {...box} value={repeated} onChange={(event) => setRepeated(event.target.value)} />
      </Field>
    </>
  );
  const read = (): string => {
    if (password !== repeated) throw new Error('The two passwords differ. Type both again.');
    return password;
  };
  return { fields, read };
}
