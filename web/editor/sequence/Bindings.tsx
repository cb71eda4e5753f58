import { Trash2 } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { measureFits, sourcesFor, typeFits, type ValueSource } from '../../../engine/admission/index.ts';
import type { ChartStep, Document, FieldPath, ParameterSpec } from '../../../engine/documents/model.ts';
import { samePath, startsWith } from '../../../engine/edit/chart-path.ts';
import { getAt } from '../../../engine/edit/edit.ts';
import { nounOf } from '../../../engine/edit/kinds.ts';
import { bind, bindingPath, childParameters, passUp, rebind, sameName } from '../../../engine/edit/sequence/index.ts';
import { Button } from '../../ui/Button.tsx';
import { Select } from '../../ui/Field.tsx';
import { ChoiceField } from '../forms/fields.tsx';
import { Remarks } from '../forms/use-binding.tsx';
import { showPlain, ValueField } from '../forms/value-fields.tsx';
import { asComposite, useDesk, useEditor } from '../use-editor.ts';

/** Neither can be the text of a `from`, which is never empty and has no spaces. */
const LITERAL = '';
const PASS_UP = 'pass up';

interface BindingProps {
  stepPath: FieldPath;
  parameter: ParameterSpec;
  sources: readonly ValueSource[];
}

function factsOf({ type, unit, minValue, maxValue }: ParameterSpec): string {
  const bounds = [minValue !== undefined && `from ${minValue}`, maxValue !== undefined && `up to ${maxValue}`];
  return [type, bounds.filter(Boolean).join(' '), unit].filter(Boolean).join(' · ');
}

function Binding({ stepPath, parameter, sources }: BindingProps): ReactElement {
  const { document, known } = useDesk();
  const { name, type, unit, description } = parameter;
  const path = bindingPath(document, stepPath, name);
  const from = getAt(document, [...path, 'from']);
  const chosen = typeof from === 'string' ? from : LITERAL;
  const fitting = sources.filter((source) => typeFits(source.type, type) && measureFits(source.unit, unit));
  const options = [
    [LITERAL, 'A fixed value'] as const,
    ...fitting.map(
      (source) => [source.from, `${source.from.includes('.') ? 'Output' : 'Parameter'} ${source.from}`] as const,
    ),
    [PASS_UP, `A new parameter of this ${nounOf(document.kind)}`] as const,
  ];
  const choose = (choice: string, latest: Document): Document => {
    const desk = { document: asComposite(latest), known };
    const literal = getAt(latest, [...path, 'from']) === undefined;
    if (choice === LITERAL) return literal ? latest : bind(desk, path, undefined);
    return choice === PASS_UP
      ? passUp(bind(desk, path, undefined), stepPath, parameter)
      : bind(desk, path, { from: choice });
  };
  return (
    <fieldset className="sequence-binding" aria-label={`Parameter ${name}`}>
      <p>
        <code>{name}</code> <span className="muted">{factsOf(parameter)}</span>
      </p>
      {description && <p className="muted">{description}</p>}
      <div className="form-row" data-literal={chosen === LITERAL}>
        <ChoiceField
          path={[...path, 'from']}
          label={`Source of ${name}`}
          options={options}
          chosen={chosen}
          edit={choose}
        />
        {chosen === LITERAL ? (
          <ValueField
            path={path}
            label={`Value of ${name}`}
            type={type}
            unit={unit}
            placeholder={parameter.default === undefined ? 'Needed' : showPlain(parameter.default)}
          />
        ) : (
          <Remarks concern={(other) => samePath(other, path)} />
        )}
      </div>
    </fieldset>
  );
}

/** Where each parameter of a step's template gets its value. */
export function Bindings({ path, step }: { path: FieldPath; step: ChartStep }): ReactElement {
  const desk = useDesk();
  const apply = useEditor((state) => state.apply);
  const editable = useEditor((state) => state.editable);
  const sources = useMemo(() => sourcesFor(desk.document, path, desk.known), [desk, path]);
  const parameters = childParameters(desk, path);
  const all = [...path, 'parameters'];
  const strays = Object.keys(step.parameters ?? {}).filter(
    (key) => !parameters.some(({ name }) => sameName(name, key)),
  );
  const unbound = parameters.filter(
    ({ name }) => getAt(desk.document, bindingPath(desk.document, path, name)) === undefined,
  );
  return (
    <>
      {parameters.map((parameter) => (
        <Binding key={parameter.name} stepPath={path} parameter={parameter} sources={sources} />
      ))}
      {strays.map((name) => (
        <div key={name} className="sequence-template">
          <code>{name}</code>
          {editable && (
            <Button
              size="small"
              icon={Trash2}
              onClick={() => apply({ document: bind(desk, [...all, name], undefined) })}
            >
              Remove {name}
            </Button>
          )}
          <Remarks concern={(other) => startsWith(other, [...all, name])} />
          {editable && unbound.length > 0 && (
            <Select
              aria-label={`Give the value of ${name} to`}
              value=""
              onChange={({ target }) => apply({ document: rebind(desk.document, path, name, target.value) })}
            >
              <option value="">Give its value to…</option>
              {unbound.map((parameter) => (
                <option key={parameter.name}>{parameter.name}</option>
              ))}
            </Select>
          )}
        </div>
      ))}
      <Remarks concern={(other) => samePath(other, all)} />
    </>
  );
}
