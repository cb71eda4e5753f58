import { Unplug } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import type { Scalar } from '../../../engine/documents/model.ts';
import { tagsOf, type SimulatedTag } from '../../../engine/scenario/index.ts';
import { readEntry } from '../../entry/read-entry.ts';
import { showQuantity } from '../../ui/show.ts';
import { Button } from '../../ui/Button.tsx';
import { Input } from '../../ui/Field.tsx';
import { Panel } from '../../ui/Page.tsx';
import type { Live } from './session-store.ts';
import { useSession } from './use-simulator.ts';

function shown({ value, type }: SimulatedTag): string {
  if (value === undefined) return '';
  return showQuantity(typeof value === 'number' ? Number(value.toFixed(4)) : value, { type });
}

function TagRow({ tag }: { tag: SimulatedTag }): ReactElement {
  const { path, type, unit, value, reachable } = tag;
  const act = useSession((state) => state.act);
  const id = useId();
  // While something is being typed, the box does not follow the plant.
  const [typed, setTyped] = useState<{ text: string; fault?: string } | null>(null);
  const set = (to: Scalar): void => act((recording) => recording.setTag(path, to));
  const commit = (): void => {
    if (!typed) return;
    const entry = readEntry(typed.text, tag);
    if (entry.kind === 'invalid') return setTyped({ ...typed, fault: entry.message });
    if (entry.kind === 'ambiguous') return setTyped({ ...typed, fault: `Write ${entry.meanings.join(' or ')}.` });
    if (entry.kind === 'value') set(entry.value);
    else if (type === 'STRING') set('');
    setTyped(null);
  };
  return (
    <li data-reachable={reachable}>
      <label htmlFor={id}>{path}</label>
      {type === 'BOOL' ? (
        <span className="simulate-flag">
          <input id={id} type="checkbox" checked={value === true} onChange={(event) => set(event.target.checked)} />
          <span aria-hidden>{shown(tag)}</span>
        </span>
      ) : (
        <Input
          id={id}
          autoComplete="off"
          unit={type === 'TIME' ? undefined : unit}
          value={typed?.text ?? shown(tag)}
          aria-invalid={typed?.fault !== undefined}
          onChange={(event) => setTyped({ text: event.target.value })}
          onBlur={commit}
          onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setTyped(null))}
        />
      )}
      <Button
        variant="quiet"
        size="small"
        icon={Unplug}
        aria-label={`Make ${path} unreachable`}
        title={reachable ? 'Make it unreachable' : 'Make it reachable again'}
        aria-pressed={!reachable}
        onClick={() => act((recording) => recording.setReachable(path, !reachable))}
      />
      {!reachable && <p>Unreachable: the phase can neither read nor write it.</p>}
      {typed?.fault && (
        <p className="field-error" role="alert">
          {typed.fault}
        </p>
      )}
    </li>
  );
}

export function Tags({ live }: { live: Live }): ReactElement {
  const tags = tagsOf(live.recording);
  const aside = live.recording.host.plant.hasModel && <span className="muted small">A model moves them</span>;
  return (
    <Panel title="Simulated tags" aside={aside}>
      {tags.length === 0 && <p className="panel-body muted small">Tags that the ST reads or writes appear here.</p>}
      <ul className="simulate-tags">
        {tags.map((tag) => (
          <TagRow key={tag.path} tag={tag} />
        ))}
      </ul>
    </Panel>
  );
}
