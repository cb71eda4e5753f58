import { useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { ParameterSpec, Recipe } from '../../engine/documents/model.ts';
import { scalarOf, validateOrderId } from '../../engine/jobs/index.ts';
import type { StationEntry } from '../../server/protocol/index.ts';
import { hasStatus } from '../api/api-error.ts';
import { post } from '../api/client.ts';
import { useObstacle } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { useParameters } from '../operate/start/use-parameters.tsx';
import { Button, LinkButton } from '../ui/Button.tsx';
import { Choice, Field, Input } from '../ui/Field.tsx';
import { Form } from '../ui/Form.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { jobAddress, scopeAddress } from './addresses.ts';
import { useSchedule } from './use-schedule.tsx';

interface OrderFormProps {
  scope: string;
  master: StationEntry;
  recipe: Recipe;
}

/** What the order leaves out comes from the Work Master, and only then from the recipe. */
function parametersOf({ master, recipe }: OrderFormProps): ParameterSpec[] {
  const preset = new Map(master.parameters.map(({ id, value }) => [id, scalarOf(value)]));
  return (recipe.spec.parameters ?? []).map((each) => ({ ...each, default: preset.get(each.name) ?? each.default }));
}

export function OrderForm(props: OrderFormProps): ReactElement {
  const { scope, master } = props;
  const [, navigate] = useLocation();
  const obstacle = useObstacle('order');
  const { run, busy, error } = useAction();
  const [typedId, setTypedId] = useState('');
  const [typedLot, setTypedLot] = useState('');
  const [start, setStart] = useState(false);
  const [submitted, setSubmitted] = useState(false);
  const schedule = useSchedule({});
  const entry = useParameters(parametersOf(props));
  const id = typedId.trim();
  const idVerdict = validateOrderId(id);

  const submit = (): void => {
    setSubmitted(true);
    const parameters = entry.submit();
    if (!parameters || !idVerdict.ok) return;
    const order = { scope, id, workMaster: master.id, lotId: typedLot.trim() || null, parameters, start };
    run(() => post('/jobs/orders', { ...order, ...schedule.changes }).then(() => navigate(jobAddress(scope, id))));
  };

  return (
    <Form className="start-form" onSubmit={submit}>
      <div className="start-section job-fields">
        <Field
          label="Order id"
          hint="Letters, digits, _ and -."
          error={submitted && !idVerdict.ok ? idVerdict.message : null}
        >
          <Input
            autoComplete="off"
            spellCheck={false}
            value={typedId}
            onChange={(event) => setTypedId(event.target.value)}
          />
        </Field>
        <Field label="Lot number" hint="Optional. Without one, it is the order id.">
          <Input
            autoComplete="off"
            spellCheck={false}
            value={typedLot}
            onChange={(event) => setTypedLot(event.target.value)}
          />
        </Field>
        {schedule.fields}
      </div>
      {entry.fields.length > 0 && (
        <fieldset className="start-section">
          <legend>Parameters</legend>
          <div className="start-parameters">{entry.fields}</div>
        </fieldset>
      )}
      <div className="start-section stack">
        <ErrorNotice title={hasStatus(error, 0) ? undefined : 'The order was not stored'} error={error} />
        <div className="start-actions">
          <Choice type="checkbox" checked={start} onChange={(event) => setStart(event.target.checked)}>
            Allow it to start
          </Choice>
          <LinkButton href={scopeAddress(scope)}>Cancel</LinkButton>
          <Button type="submit" variant="primary" disabled={busy || obstacle !== null}>
            {start ? 'Store and start' : 'Store'}
          </Button>
        </div>
      </div>
    </Form>
  );
}
