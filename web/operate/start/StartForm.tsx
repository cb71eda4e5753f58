import { Play } from 'lucide-react';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Link, useLocation } from 'wouter';
import type { ParameterSpec } from '../../../engine/documents/model.ts';
import { hasStatus } from '../../api/api-error.ts';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button, LinkButton } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { useParameters } from './use-parameters.tsx';

/** The same below `/api/v1` and among the pages. */
const COLLECTIONS = { phase: '/phases', batch: '/batches' };

interface StartFormProps {
  noun: keyof typeof COLLECTIONS;
  parameters: ParameterSpec[];
  /** All of the request but its parameters, or null if a field is wrong. */
  order: () => object | null;
  /** The words on the button. */
  verb: string;
  ready: boolean;
  /** What to know before pressing it. */
  notice: ReactNode;
  /** The sections above the parameters. */
  children: ReactNode;
}

/** Creates a phase or a batch, starts it, and opens its page. */
export function StartForm({ noun, parameters, order, verb, ready, notice, children }: StartFormProps): ReactElement {
  const [, navigate] = useLocation();
  const obstacle = useObstacle('operate');
  const { run, busy, error, dismissError } = useAction();
  const entry = useParameters(parameters);
  // A run keeps its unit and parameters for good, so once it exists the form can only start that same run.
  const [created, setCreated] = useState<string | null>(null);

  const fieldset = useRef<HTMLFieldSetElement>(null);

  const submit = (): void => {
    const [fields, values] = flushSync(() => [order(), entry.submit()] as const);
    if (!fields || !values) {
      // The field at fault may be a screen away from the button.
      fieldset.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
      return;
    }
    const create = async (): Promise<string> => {
      const { id } = await post<{ id: string }>(COLLECTIONS[noun], { ...fields, parameters: values });
      return `${COLLECTIONS[noun]}/${id}`;
    };
    run(async () => {
      const address = created ?? (await create());
      setCreated(address);
      await post(`${address}/commands`, { command: 'Start' });
      navigate(address);
    });
  };

  return (
    <Form className="start-form" onSubmit={submit}>
      <fieldset ref={fieldset} disabled={created !== null} onChange={() => error && dismissError()}>
        {children}
        {parameters.length > 0 && (
          <fieldset className="start-section">
            <legend>Parameters</legend>
            <div className="start-parameters">{entry.fields}</div>
          </fieldset>
        )}
      </fieldset>
      <div className="start-section stack">
        <ErrorNotice title={hasStatus(error, 0) ? undefined : `The ${noun} has not started`} error={error} />
        {created && error && (
          <p className="muted small">
            <Link href={created}>The {noun}</Link> exists with these values. Trying again starts that same {noun}.
          </p>
        )}
        <div className="start-actions">
          <div>{!busy && notice}</div>
          <LinkButton href="/overview">Cancel</LinkButton>
          <Button type="submit" variant="primary" icon={Play} disabled={!ready || busy || obstacle !== null}>
            {verb}
          </Button>
        </div>
      </div>
    </Form>
  );
}
