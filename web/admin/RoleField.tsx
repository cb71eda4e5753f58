import type { ReactElement } from 'react';
import type { Role } from '../../server/protocol/index.ts';
import { Field, Select } from '../ui/Field.tsx';

const DUTIES: Record<Role, string> = {
  viewer: 'Sees the plant and its records, and changes nothing.',
  author: 'Writes recipes, phases and units.',
  operator: 'Runs batches, answers prompts and acknowledges alarms.',
  supervisor: 'Operates, orders jobs, approves versions and releases lots.',
  admin: 'Writes, operates and manages users. Neither approves nor releases.',
  system: 'Other software, which orders jobs and delivers results.',
};

interface RoleFieldProps {
  roles: readonly Role[];
  value: Role;
  onChange: (role: Role) => void;
}

export function RoleField({ roles, value, onChange }: RoleFieldProps): ReactElement {
  return (
    <Field label="Role" hint={DUTIES[value]}>
      <Select value={value} onChange={(event) => onChange(roles[event.target.selectedIndex] ?? value)}>
        {roles.map((role) => (
          <option key={role}>{role}</option>
        ))}
      </Select>
    </Field>
  );
}
