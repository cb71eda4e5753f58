import type { ReactElement } from 'react';
import type { Unit } from '../../../engine/documents/model.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import { CheckedField } from './CheckedField.tsx';
import type { BoundProps } from './use-binding.tsx';

interface UnitNameProps extends BoundProps {
  name: string;
  rename: (to: string) => Verdict<Unit>;
  placeholder?: string;
}

/** The name of something in a unit, which may be the key of a map rather than a value at `path`. */
export function UnitName({ name, rename, ...props }: UnitNameProps): ReactElement {
  return (
    <CheckedField
      {...props}
      show={() => name}
      edit={(text) => {
        const renamed = rename(text);
        return renamed.ok ? { ok: true, value: { document: renamed.value } } : renamed;
      }}
    />
  );
}
