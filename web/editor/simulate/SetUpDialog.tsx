import { useMemo, useState, type ReactElement } from 'react';
import { fitSetting, fittingUnits, withoutBlanks } from '../../../engine/scenario/index.ts';
import { EntryField } from '../../entry/EntryField.tsx';
import { hintFor, wantedFor } from '../../operate/start/parameter-entry.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Field, Input, Select } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import type { Live } from './session-store.ts';
import { formOf, readLiteral, settingOf, SPAN_OF_TIME, type ServiceTexts } from './set-up-form.ts';
import { useDocuments, useSession } from './use-simulator.ts';

const OUTCOMES = [
  { outcome: 'returns', label: 'Returns' },
  { outcome: 'fails', label: 'Fails' },
  { outcome: 'hangs', label: 'Hangs' },
] as const;

interface LiteralFieldProps {
  label: string;
  text: string;
  submitted: boolean;
  onChange: (text: string) => void;
}

function LiteralField({ label, text, submitted, onChange }: LiteralFieldProps): ReactElement {
  const entry = readLiteral(text);
  return (
    <Field label={label} error={submitted && entry.kind === 'invalid' ? entry.message : null}>
      <Input autoComplete="off" value={text} onChange={(event) => onChange(event.target.value)} />
    </Field>
  );
}

interface ServiceFieldsProps {
  service: ServiceTexts;
  submitted: boolean;
  onChange: (service: ServiceTexts) => void;
}

function ServiceFields({ service, submitted, onChange }: ServiceFieldsProps): ReactElement {
  const { key, outcome, after, returns, fails } = service;
  const change = (texts: Partial<ServiceTexts>): void => onChange({ ...service, ...texts });
  return (
    <fieldset className="simulate-fields">
      <legend>The service {key}</legend>
      <Field label="Answer">
        <Select
          value={outcome}
          onChange={(event) => change({ outcome: OUTCOMES[event.target.selectedIndex]?.outcome ?? outcome })}
        >
          {OUTCOMES.map((each) => (
            <option key={each.outcome} value={each.outcome}>
              {each.label}
            </option>
          ))}
        </Select>
      </Field>
      {outcome !== 'hangs' && (
        <EntryField
          label="After"
          wanted={SPAN_OF_TIME}
          text={after}
          submitted={submitted}
          onChange={(text) => change({ after: text })}
        />
      )}
      {outcome === 'returns' && (
        <LiteralField
          label="Value"
          text={returns}
          submitted={submitted}
          onChange={(text) => change({ returns: text })}
        />
      )}
      {outcome === 'fails' && (
        <Field label="Reason">
          <Input autoComplete="off" value={fails} onChange={(event) => change({ fails: event.target.value })} />
        </Field>
      )}
    </fieldset>
  );
}

export function SetUpDialog({ live, onClose }: { live: Live; onClose: () => void }): ReactElement {
  const replay = useSession((state) => state.replay);
  const documents = useDocuments();
  const { subject, setting } = live.recording.stage;
  const script = live.halt?.script ?? live.recording.script;
  const fitting = useMemo(() => fittingUnits(subject, documents), [subject, documents]);
  const [unit, setUnit] = useState(setting.unit);
  const [form, setForm] = useState(() =>
    formOf(fitSetting(subject, documents, setting), subject.spec.parameters ?? []),
  );
  const [submitted, setSubmitted] = useState(false);
  const { parameters, tags, services } = form;

  const chooseUnit = (name: string | undefined): void => {
    setUnit(name);
    setForm({ ...form, tags: formOf(fitSetting(subject, documents, { unit: name }), []).tags });
  };
  const submit = (): void => {
    const typed = settingOf(form);
    setSubmitted(true);
    if (!typed) return;
    replay({ subject, documents, setting: withoutBlanks({ ...setting, unit, ...typed }) }, script);
    onClose();
  };

  return (
    <Dialog
      title="Set up the simulation"
      description={`What the run starts from.${script.length > 0 ? ' What you have done is then replayed on it.' : ''}`}
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        <Field
          label="Unit"
          hint={
            unit === undefined
              ? 'Tags are as the ST names them, and move only when you or a phase set them.'
              : 'A private copy of its tags and model. The unit itself is not touched.'
          }
        >
          <Select value={unit ?? ''} onChange={(event) => chooseUnit(event.target.value || undefined)}>
            <option value="">No unit</option>
            {fitting.map(({ metadata: { name }, spec }) => (
              <option key={name} value={name}>
                {name}
                {spec.simulation?.modelST !== undefined && ', with its model'}
              </option>
            ))}
          </Select>
        </Field>
        {parameters.length > 0 && (
          <fieldset className="simulate-fields">
            <legend>Parameters</legend>
            {parameters.map(({ spec, text }, index) => (
              <EntryField
                key={spec.name}
                label={spec.name}
                hint={hintFor(spec)}
                wanted={wantedFor(spec)}
                text={text}
                submitted={submitted && spec.type !== 'STRING'}
                onChange={(typed) => setForm({ ...form, parameters: parameters.with(index, { spec, text: typed }) })}
              />
            ))}
          </fieldset>
        )}
        {tags.length > 0 && (
          <fieldset className="simulate-fields">
            <legend>First values of the tags</legend>
            {tags.map(({ path, text }, index) => (
              <LiteralField
                key={path}
                label={path}
                text={text}
                submitted={submitted}
                onChange={(typed) => setForm({ ...form, tags: tags.with(index, { path, text: typed }) })}
              />
            ))}
          </fieldset>
        )}
        {services.map((service, index) => (
          <ServiceFields
            key={service.key}
            service={service}
            submitted={submitted}
            onChange={(changed) => setForm({ ...form, services: services.with(index, changed) })}
          />
        ))}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Apply
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
