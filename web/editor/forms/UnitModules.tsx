import { memo, type ReactElement } from 'react';
import type { ControlModule, Unit } from '../../../engine/documents/model.ts';
import { addVariables, bindVariable, tagNodeId } from '../../../engine/edit/declarations-nodes.ts';
import { addModule, addTag, removeTag, renameModule, renameTag } from '../../../engine/edit/declarations-unit.ts';
import { removeEntry } from '../../../engine/edit/declarations.ts';
import { BrowseButton } from '../equipment/BrowseButton.tsx';
import { LiveTag } from '../equipment/LiveTag.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';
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
/** The value that a real tag has takes the place of the one that a simulated tag begins with. */
const REAL_TAG_COLUMNS = [
  ...TAG_COLUMNS.slice(0, 4),
  ['Live value', '82px'],
  ['Unit', '56px'],
  ['Node id', 'minmax(80px, 6fr)'],
  ['', 'var(--control-height-sm)'],
  ['Description', 'minmax(72px, 2fr)'],
] as const;

/** Only the module that an edit touched is drawn again, since a unit may have hundreds of tags. */
const Tags = memo(function Tags({ module, index }: { module: ControlModule; index: number }): ReactElement {
  const store = useEditorStore();
  const unit = (): Unit => asUnit(store.getState().document);
  const { apply } = store.getState();
  const connection = useEditor((state) => asUnit(state.document).spec.connection);
  const rows = Object.entries(module.tags).map(([name, tag]) => {
    const path = [...MODULES, index, 'tags', name];
    const cells = (
      <>
        <UnitName path={path} label="Tag name" name={name} rename={(to) => renameTag(unit(), index, name, to)} />
        <TypeField owner={path} />
        <SwitchField path={[...path, 'writable']} label="Writable" whenAbsent />
        <SwitchField path={[...path, 'momentary']} label="Momentary" />
        {connection ? (
          <LiveTag tag={tag} path={path} nodeId={tagNodeId(unit(), module, name)} />
        ) : (
          <ValueField path={[...path, 'initial']} label="Initial value" type={tag.type} unit={tag.unit} />
        )}
        <TextField path={[...path, 'unit']} label="Unit" />
        <TextField path={[...path, 'nodeId']} label="Node id" placeholder={connection?.namespace && 'By its name'} />
        {connection && (
          <BrowseButton
            title={`Pick the node of ${module.name}.${name}`}
            wants="variable"
            onPick={([{ node }]) => apply({ document: bindVariable(unit(), path, node) })}
          />
        )}
        <TextField path={[...path, 'description']} label="Tag description" />
      </>
    );
    return { name, cells };
  });
  return (
    <Rows
      noun="tag"
      columns={connection ? REAL_TAG_COLUMNS : TAG_COLUMNS}
      adders={
        connection && (
          <BrowseButton
            text="Add from the server"
            title={`Add tags to ${module.name}`}
            wants="variables"
            onPick={(picked) =>
              apply({
                document: addVariables(
                  unit(),
                  index,
                  picked.map(({ node }) => node),
                ),
              })
            }
          />
        )
      }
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
