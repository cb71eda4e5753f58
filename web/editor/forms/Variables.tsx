import type { ReactElement } from 'react';
import { isComposite } from '../../../engine/documents/levels.ts';
import type { Composite, ParameterSpec, PhaseSpec, PhaseTemplate } from '../../../engine/documents/model.ts';
import { addVariable, hasBounds, moveItem, removeEntry } from '../../../engine/edit/declarations.ts';
import { renameVariable } from '../../../engine/edit/rename.ts';
import { renameParameter } from '../../../engine/edit/sequence/index.ts';
import { CheckedField } from './CheckedField.tsx';
import { TextField } from './fields.tsx';
import { Rows } from './Rows.tsx';
import { showPlain, TypeField, ValueField } from './value-fields.tsx';

const NAME_AND_TYPE = [
  ['Name', 'minmax(110px, 3fr)'],
  ['Type', '86px'],
] as const;
const VALUES = [
  ['Default', 'minmax(64px, 1.5fr)'],
  ['Minimum', 'minmax(56px, 1.5fr)'],
  ['Maximum', 'minmax(56px, 1.5fr)'],
] as const;
const UNIT = ['Unit', '68px'] as const;
const COLUMNS = {
  parameters: [...NAME_AND_TYPE, ...VALUES, UNIT, ['Description', 'minmax(120px, 5fr)']],
  outputs: [...NAME_AND_TYPE, UNIT, ['Description', 'minmax(120px, 9.9fr)']],
} as const;

interface VariablesProps {
  owner: PhaseTemplate | Composite;
  list: 'parameters' | 'outputs';
}

export function Variables({ owner, list }: VariablesProps): ReactElement {
  const declared: Pick<PhaseSpec, typeof list> = owner.spec;
  const variables: ParameterSpec[] = declared[list] ?? [];
  const rows = variables.map(({ name, type, unit }, index) => {
    const path = ['spec', list, index];
    const value = (field: keyof ParameterSpec, label: string): ReactElement =>
      field === 'default' || hasBounds(type) ? (
        <ValueField path={[...path, field]} label={label} type={type} unit={unit} />
      ) : (
        <span />
      );
    const cells = (
      <>
        <CheckedField
          path={[...path, 'name']}
          label="Name"
          show={showPlain}
          edit={(text, document) =>
            isComposite(document) ? renameParameter(document, index, text) : renameVariable(document, name, text)
          }
        />
        <TypeField owner={path} />
        {list === 'parameters' && (
          <>
            {value('default', 'Default')}
            {value('minValue', 'Minimum')}
            {value('maxValue', 'Maximum')}
          </>
        )}
        <TextField path={[...path, 'unit']} label="Unit" />
        <TextField path={[...path, 'description']} label="Description" />
      </>
    );
    return { name, cells };
  });
  return (
    <Rows
      noun={list === 'parameters' ? 'parameter' : 'output'}
      columns={COLUMNS[list]}
      rows={rows}
      add={() => addVariable(owner, list)}
      remove={(index) => removeEntry(owner, ['spec', list, index])}
      move={(from, to) => moveItem(owner, ['spec', list], from, to)}
    />
  );
}
