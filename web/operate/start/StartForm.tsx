import { Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import type { ParameterSpec, PhaseTemplate, Scalar } from '../../../engine/documents/model.ts';
import type { PhaseView, UnitView } from '../../../server/protocol/index.ts';
import { hasStatus } from '../../api/api-error.ts';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button, LinkButton } from '../../ui/Button.tsx';
import { Choice } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { EntryField } from '../../entry/EntryField.tsx';
import { readEntry } from '../../entry/read-entry.ts';
import { defaultText, hintFor, wantedFor } from './parameter-entry.ts';

interface StartFormProps {
  template: PhaseTemplate;
  units: UnitView[];
  askedUnit: string | null;
  onChooseUnit: (unit: string) => void;
}

export function StartForm({ template, units, askedUnit, onChooseUnit }: StartFormProps): ReactElement {
  const { cmRoles = [], parameters = [] } = template.spec;
  const [, navigate] = useLocation();
  const obstacle = useObstacle('operate');
  const { run, busy, error } = useAction();
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [submitted, setSubmitted] = useState(false);
  // A phase keeps its unit and parameters for good, so once it exists the form can only start that same phase.
  const [created, setCreated] = useState<string | null>(null);

  const lacking = ({ roles }: UnitView): string[] => cmRoles.filter((role) => !Object.hasOwn(roles, role));
  const fitting = units.filter((each) => lacking(each).length === 0);
  const asked = units.find(({ name }) => name === askedUnit);
  // Another unit never stands in for the one that was asked for.
  const unit = asked ? fitting.find((each) => each === asked) : fitting.length === 1 ? fitting[0] : undefined;
  const taken = Boolean(unit?.owner && unit.owner.id !== created);
  const textOf = (parameter: ParameterSpec): string => typed.get(parameter.name) ?? defaultText(parameter);

  const submit = (): void => {
    setSubmitted(true);
    const values = new Map<string, Scalar>();
    for (const parameter of parameters) {
      // An untouched default is left to the server, which has it exactly.
      if (!typed.has(parameter.name) && parameter.default !== undefined) continue;
      const entry = readEntry(textOf(parameter), wantedFor(parameter));
      if (entry.kind !== 'value') return;
      values.set(parameter.name, entry.value);
    }
    run(async () => {
      const order = { template: template.metadata.name, unit: unit?.name, parameters: Object.fromEntries(values) };
      const id = created ?? (await post<PhaseView>('/phases', order)).id;
      setCreated(id);
      await post(`/phases/${id}/commands`, { command: 'Start' });
      navigate(`/phases/${id}`);
    });
  };

  return (
    <Form className="start-form" onSubmit={submit}>
      <fieldset className="start-section" disabled={created !== null}>
        <legend>Unit</legend>
        {fitting.length === 0 && (
          <Notice tone="warning" title="No unit fits this phase">
            An author must first add a unit{cmRoles.length > 0 && ` with the roles ${cmRoles.join(', ')}`}.
          </Notice>
        )}
        {asked && !unit && (
          <Notice>
            {asked.name} cannot run this phase: it has no {lacking(asked).join(', ')}.
          </Notice>
        )}
        {fitting.map(({ name, owner }) => (
          <Choice key={name} type="radio" name="unit" checked={name === unit?.name} onChange={() => onChooseUnit(name)}>
            <strong>{name}</strong> ·{' '}
            <span className="muted live-value">{owner ? `in use by ${owner.template} (${owner.state})` : 'free'}</span>
          </Choice>
        ))}
      </fieldset>
      {parameters.length > 0 && (
        <fieldset className="start-section" disabled={created !== null}>
          <legend>Parameters</legend>
          <div className="start-parameters">
            {parameters.map((parameter) => (
              <EntryField
                key={parameter.name}
                label={parameter.name}
                hint={hintFor(parameter)}
                wanted={wantedFor(parameter)}
                text={textOf(parameter)}
                submitted={submitted && (typed.has(parameter.name) || parameter.default === undefined)}
                onChange={(text) => setTyped(new Map(typed).set(parameter.name, text))}
              />
            ))}
          </div>
        </fieldset>
      )}
      <div className="start-section stack">
        <ErrorNotice title={hasStatus(error, 0) ? undefined : 'The phase has not started'} error={error} />
        {created && error && (
          <p className="muted small">
            <Link href={`/phases/${created}`}>The phase</Link> exists with these values. Trying again starts that same
            phase.
          </p>
        )}
        {taken && <Notice>{unit?.name} is in use. It is free again when its phase has ended.</Notice>}
        <div className="row start-actions">
          <LinkButton href="/overview">Cancel</LinkButton>
          <Button type="submit" variant="primary" icon={Play} disabled={!unit || taken || busy || obstacle !== null}>
            {unit ? `Start on ${unit.name}` : 'Choose a unit'}
          </Button>
        </div>
      </div>
    </Form>
  );
}
