import { useState, type ReactElement } from 'react';
import { DISPLAY_ROLES, PERSON_ROLES, type Role, type UserItem } from '../../server/protocol/index.ts';
import { useNewPassword } from '../account/use-new-password.tsx';
import { post } from '../api/client.ts';
import { Choice, Field, Input } from '../ui/Field.tsx';
import { FormDialog } from './FormDialog.tsx';
import { RoleField } from './RoleField.tsx';

export interface UserDialogProps {
  account: UserItem;
  onClose: () => void;
}

function pathOf({ user }: UserItem): string {
  return `/users/${encodeURIComponent(user)}`;
}

function FullNameField({ value, onChange }: { value: string; onChange: (fullName: string) => void }): ReactElement {
  return (
    <Field label="Full name" hint="It is recorded with everything that they sign.">
      <Input required autoComplete="off" value={value} onChange={(event) => onChange(event.target.value)} />
    </Field>
  );
}

export function AddUser({ onClose }: { onClose: () => void }): ReactElement {
  const [user, setUser] = useState('');
  const [fullName, setFullName] = useState('');
  const [role, setRole] = useState<Role>('operator');
  const password = useNewPassword('Password');
  return (
    <FormDialog
      title="Add a user"
      description="Give each person an account of their own, and have them change its password before they sign."
      action="Add"
      onSubmit={() => post('/users', { user, fullName, role, password: password.read() })}
      onClose={onClose}
    >
      <Field label="User name">
        <Input
          required
          autoComplete="off"
          autoCapitalize="none"
          value={user}
          onChange={(event) => setUser(event.target.value)}
        />
      </Field>
      <FullNameField value={fullName} onChange={setFullName} />
      <RoleField roles={PERSON_ROLES} value={role} onChange={setRole} />
      {password.fields}
    </FormDialog>
  );
}

export function EditUser({ account, onClose }: UserDialogProps): ReactElement {
  const [fullName, setFullName] = useState(account.fullName);
  const [role, setRole] = useState(account.role);
  const [wantsDisplay, setWantsDisplay] = useState(account.display);
  const [disabled, setDisabled] = useState(account.disabled);
  const canDisplay = DISPLAY_ROLES.includes(role);
  const edited = { fullName, role, disabled, display: wantsDisplay && canDisplay };
  // Only what was edited is sent, so that what another admin changed meanwhile is not undone.
  const change = (['fullName', 'role', 'disabled', 'display'] as const)
    .filter((key) => edited[key] !== account[key])
    .map((key) => [key, edited[key]]);
  return (
    <FormDialog
      title={`Edit ${account.user}`}
      description="A new role, or disabling, signs this user out everywhere at once. Batches go on."
      action="Save"
      onSubmit={async () => change.length > 0 && post(pathOf(account), Object.fromEntries(change))}
      onClose={onClose}
    >
      <FullNameField value={fullName} onChange={setFullName} />
      <RoleField roles={PERSON_ROLES} value={role} onChange={setRole} />
      <Choice
        type="checkbox"
        disabled={!canDisplay}
        checked={edited.display}
        onChange={(event) => setWantsDisplay(event.target.checked)}
      >
        Control-room display: stays signed in ({DISPLAY_ROLES.join(' or ')} only)
      </Choice>
      <Choice type="checkbox" checked={disabled} onChange={(event) => setDisabled(event.target.checked)}>
        Disabled: can neither sign in nor sign
      </Choice>
    </FormDialog>
  );
}

export function SetPassword({ account, onClose }: UserDialogProps): ReactElement {
  const password = useNewPassword('New password');
  return (
    <FormDialog
      title={`Set the password of ${account.user}`}
      description="This signs the user out everywhere. Have them change it before they sign."
      action="Set password"
      onSubmit={() => post(`${pathOf(account)}/password`, { password: password.read() })}
      onClose={onClose}
    >
      {password.fields}
    </FormDialog>
  );
}

export function Unlock({ account, onClose }: UserDialogProps): ReactElement {
  return (
    <FormDialog
      title={`Unlock ${account.user}`}
      description="Too many wrong passwords locked this account. The audit trail shows where they came from."
      action="Unlock"
      onSubmit={() => post(`${pathOf(account)}/unlock`)}
      onClose={onClose}
    />
  );
}
