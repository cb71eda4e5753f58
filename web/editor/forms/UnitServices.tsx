import type { ReactElement } from 'react';
import { formatDuration } from '../../../engine/documents/duration.ts';
import type { MtpServiceSpec } from '../../../engine/documents/model.ts';
import { addMtpParameter, renameMtpParameter, setMtp } from '../../../engine/edit/declarations-nodes.ts';
import { addService, removeService, renameService } from '../../../engine/edit/declarations-unit.ts';
import { removeEntry } from '../../../engine/edit/declarations.ts';
import { setAt } from '../../../engine/edit/edit.ts';
import { LIMITS, TIMING } from '../../../engine/limits.ts';
import { BrowseButton } from '../equipment/BrowseButton.tsx';
import { useEditorStore } from '../use-editor.ts';
import { SwitchField, TextField } from './fields.tsx';
import { Rows, Section } from './Rows.tsx';
import { UnitName } from './UnitName.tsx';
import { useUnit } from './use-units.ts';
import { DurationField, TypeField, ValueField } from './value-fields.tsx';

const SERVICES = ['spec', 'services'];
const OBJECTS_FOLDER = 'i=85';

function MtpSettings({ mtp, index }: { mtp: MtpServiceSpec; index: number }): ReactElement {
  const unit = useUnit();
  const { apply } = useEditorStore().getState();
  const parameters = [...SERVICES, index, 'mtp', 'parameters'];
  const rows = Object.keys(mtp.parameters ?? {}).map((name) => {
    const path = [...parameters, name];
    const rename = (to: string) => renameMtpParameter(unit, index, name, to);
    const cells = (
      <>
        <UnitName path={path} label="Parameter name" name={name} rename={rename} />
        <TypeField owner={path} />
        <TextField path={[...path, 'nodeId']} label="Node id" placeholder={`${name}/VExt, below the object`} />
        <BrowseButton
          title={`Pick the node of ${name}`}
          wants="variable"
          onPick={([{ node }]) => apply({ document: setAt(unit, [...path, 'nodeId'], node.nodeId) })}
        />
      </>
    );
    return { name, cells };
  });
  return (
    <Rows
      noun="parameter"
      columns={[
        ['MTP parameter', '160px'],
        ['Type', '86px'],
        ['Node id', 'minmax(0, 1fr)'],
        ['', 'var(--control-height-sm)'],
      ]}
      rows={rows}
      add={() => addMtpParameter(unit, index)}
      remove={(row) => removeEntry(unit, [...parameters, rows[row]?.name ?? ''])}
    />
  );
}

export function UnitServices(): ReactElement {
  const unit = useUnit();
  const { apply } = useEditorStore().getState();
  const byName = unit.spec.connection?.namespace && 'By its name';
  const rows = (unit.spec.services ?? []).map(({ name, mtp }, index) => {
    const path = [...SERVICES, index];
    const point = (objectId: string | undefined, methodId?: string): void =>
      apply({ document: setAt(setAt(unit, [...path, 'objectId'], objectId), [...path, 'methodId'], methodId) });
    const cells = (
      <>
        <UnitName path={[...path, 'name']} label="Name" name={name} rename={(to) => renameService(unit, index, to)} />
        <TextField path={[...path, 'description']} label="Description" />
        <SwitchField path={[...path, 'mtp']} label="MTP" edit={(on, document) => setMtp(document, path, on)} />
        <DurationField
          path={[...path, 'timeoutSeconds']}
          label="Time-out"
          placeholder={formatDuration(TIMING.defaultServiceMs)}
          bounds={{ min: 1, max: LIMITS.durationSeconds }}
        />
        <TextField path={[...path, 'objectId']} label="Object id" placeholder={byName} />
        {mtp ? (
          <ValueField path={[...path, 'mtp', 'procedure']} label="Procedure" placeholder="Procedure" type="UDINT" />
        ) : (
          <TextField path={[...path, 'methodId']} label="Method id" placeholder={byName} />
        )}
        <BrowseButton
          title={`Pick the ${mtp ? 'MTP service' : 'method'} of ${name}`}
          wants={mtp ? 'mtp' : 'method'}
          onPick={([{ node, parent }]) =>
            mtp ? point(node.nodeId) : point(parent?.node.nodeId ?? OBJECTS_FOLDER, node.nodeId)
          }
        />
      </>
    );
    return { name, cells, below: mtp && <MtpSettings mtp={mtp} index={index} /> };
  });
  return (
    <Section title="Services" about="The methods that CALL_SERVICE may call, and the MTP services of MTP_COMMAND.">
      <Rows
        noun="service"
        columns={[
          ['Service', '130px'],
          ['Description', 'minmax(0, 1fr)'],
          ['MTP', '30px'],
          ['Time-out', '64px'],
          ['Object id', 'minmax(0, 1fr)'],
          ['Method id or procedure', 'minmax(0, 1fr)'],
          ['', 'var(--control-height-sm)'],
        ]}
        rows={rows}
        add={() => addService(unit)}
        remove={(index) => removeService(unit, index)}
      />
    </Section>
  );
}
