import type { ReactElement } from 'react';
import { addUnitRole } from '../../../engine/edit/declarations-unit.ts';
import { removeEntry } from '../../../engine/edit/declarations.ts';
import { renameRole } from '../../../engine/edit/rename.ts';
import { Watching } from '../equipment/Watch.tsx';
import { useEditor } from '../use-editor.ts';
import { CheckedField } from './CheckedField.tsx';
import { TextField } from './fields.tsx';
import { Rows, Section } from './Rows.tsx';
import { UnitBacking } from './UnitBacking.tsx';
import { UnitModules } from './UnitModules.tsx';
import { UnitServices } from './UnitServices.tsx';
import { UnitSimulation } from './UnitSimulation.tsx';
import { useKnownUnits, useUnit } from './use-units.ts';
import { WordField } from './value-fields.tsx';

function Roles(): ReactElement {
  const unit = useUnit();
  const others = useKnownUnits().filter(({ metadata }) => metadata.name !== unit.metadata.name);
  const modules = [
    ...new Set((unit.spec.controlModules ?? []).map(({ name }) => name)),
    ...others.flatMap(({ metadata, spec }) =>
      (spec.controlModules ?? []).map(({ name }) => `${metadata.name}/${name}`),
    ),
  ];
  const rows = Object.keys(unit.spec.cmRoles ?? {}).map((name) => {
    const path = ['spec', 'cmRoles', name];
    const cells = (
      <>
        {/* A remark at the role's own path is about its module, so the name has a path apart. */}
        <CheckedField
          path={[...path, 'name']}
          label="Name"
          show={() => name}
          edit={(text, document) => renameRole(document, name, text)}
        />
        <WordField path={path} label="Module" suggestions={modules} required />
      </>
    );
    return { name, cells };
  });
  return (
    <Rows
      noun="role"
      columns={[
        ['Role', '220px'],
        ['Module', '280px'],
      ]}
      rows={rows}
      add={() => addUnitRole(unit)}
      remove={(index) => removeEntry(unit, ['spec', 'cmRoles', rows[index]?.name ?? ''])}
    />
  );
}

/** Everything of a unit but its safe-state chart. */
export function UnitForm(): ReactElement {
  const editable = useEditor((state) => state.editable);
  const classes = [...new Set(useKnownUnits().map(({ spec }) => spec.class))];
  return (
    <div className="form form-sheet" tabIndex={editable ? undefined : 0}>
      <Section title="Equipment">
        <div className="form-pair">
          <WordField
            path={['spec', 'class']}
            label="Class"
            hint="What sort of equipment it is."
            suggestions={classes}
            required
          />
          <WordField path={['spec', 'scope']} label="Scope" hint="Its Job Control station." />
        </div>
        <TextField path={['spec', 'description']} label="Description" />
      </Section>
      <Watching>
        <UnitBacking />
        <UnitModules />
      </Watching>
      <Section
        title="Roles"
        about="The names that phases use. Write other-unit/module to reach into another unit, as a transfer does."
      >
        <Roles />
      </Section>
      <UnitServices />
      <UnitSimulation />
    </div>
  );
}
