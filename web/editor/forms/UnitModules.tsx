import { memo, type ReactElement } from 'react';
import type { ControlModule, Unit } from '../../../engine/documents/model.ts';
import { addModule, addTag, removeTag, renameModule, renameTag } from '../../../engine/edit/declarations-unit.ts';
import { removeEntry } from '../../../engine/edit/declarations.ts';
import { useEditorStore } from '../use-editor.ts';
import { ChoiceField, SwitchField, TextField } from './fields.tsx';
import { Rows, Section } from './Rows.tsx';
import { UnitName } from './UnitName.tsx';
import { asUnit, useUnit } from './use-units.ts';
import { TypeField, ValueField } from './value-fields.tsx';

const MODULES = ['spec', 'controlModules'];
const TAG_COLUMNS = [
  ['Tag', 'minmax(72px, 2fr)'],
  ['Type', '86px'],
  ['Writable', '50px'],
  ['Momentary', '66px'],
  ['Initial', '82px'],
  ['Unit', '68px'],
  ['Node id', 'minmax(80px, 3fr)'],
  ['Description', 'minmax(80px, 3fr)'],
] as const;

/** Only the module that an edit touched is drawn again, since a unit may have hundreds of tags. */
const Tags = memo(function Tags({ module, index }: { module: ControlModule; index: number }): ReactElement {
  const store = useEditorStore();
  const unit = (): Unit => asUnit(store.getState().document);
  const rows = Object.entries(module.tags).map(([name, tag]) => {
    const path = [...MODULES, index, 'tags', name];
    const cells = (
      <>
        <UnitName path={path} label="Tag name" name={name} rename={(to) => renameTag(unit(), index, name, to)} />
        <TypeField owner={path} />
        <SwitchField path={[...path, 'writable']} label="Writable" whenAbsent />
        <SwitchField path={[...path, 'momentary']} label="Momentary" />
        <ValueField path={[...path, 'initial']} label="Initial value" type={tag.type} unit={tag.unit} />
        <TextField path={[...path, 'unit']} label="Unit" />
        <TextField path={[...path, 'nodeId']} label="Node id" />
        <TextField path={[...path, 'description']} label="Tag description" />
      </>
    );
    return { name, cells };
  });
  return (
    <Rows
      noun="tag"
      columns={TAG_COLUMNS}
      rows={rows}
      add={() => addTag(unit(), index)}
      remove={(row) => removeTag(unit(), index, rows[row]?.name ?? '')}
    />
  );
});

export function UnitModules(): ReactElement {
  const unit = useUnit();
  const rows = (unit.spec.controlModules ?? []).map((module, index) => {
    const path = [...MODULES, index];
    const tags = Object.keys(module.tags).map((name) => [name, name] as const);
    const cells = (
      <>
        <UnitName
          path={[...path, 'name']}
          label="Name"
          name={module.name}
          rename={(to) => renameModule(unit, index, to)}
        />
        <TextField path={[...path, 'description']} label="Description" />
        <ChoiceField<string | undefined>
          path={[...path, 'defaultTag']}
          label="Default tag"
          options={[[undefined, 'No default tag'], ...tags]}
        />
      </>
    );
    return { name: module.name, cells, below: <Tags module={module} index={index} /> };
  });
  return (
    <Section
      title="Control modules"
      about="A bare role means its module’s default tag. A momentary tag resets itself. An initial value is the simulation’s."
    >
      <Rows
        noun="module"
        columns={[
          ['Module', '160px'],
          ['Description', 'minmax(0, 1fr)'],
          ['Default tag', '140px'],
        ]}
        rows={rows}
        add={() => addModule(unit)}
        remove={(index) => removeEntry(unit, [...MODULES, index])}
      />
    </Section>
  );
}
