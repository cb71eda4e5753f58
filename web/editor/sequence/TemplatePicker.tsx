import type { ReactElement } from 'react';
import { childKinds, type ChildName } from '../../../engine/documents/levels.ts';
import type { FieldPath } from '../../../engine/documents/model.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';
import { Picker } from '../Picker.tsx';
import { useDesk } from '../use-editor.ts';

interface TemplatePickerProps {
  title: string;
  /** Of the step or chart that the template is for, which decides what levels are offered. */
  path: FieldPath;
  onPick: (child: ChildName) => void;
  onClose: () => void;
}

export function TemplatePicker({ title, path, onPick, onClose }: TemplatePickerProps): ReactElement {
  const { document, known } = useDesk();
  const kinds = childKinds(document, path);
  const items = kinds.flatMap((kind) =>
    known
      .filter((each) => each.kind === kind)
      .map(({ metadata: { name }, spec: { description } }) => ({ kind, name, description, tag: KIND_WORDS[kind].one }))
      .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true })),
  );
  const levels = new Intl.ListFormat('en').format(kinds.map((kind) => KIND_WORDS[kind].many.toLowerCase()));
  return (
    <Picker
      title={title}
      description={`These are the library’s ${levels}.`}
      noun="template"
      whenNone="There is none. A template is offered once it has a saved version."
      items={items}
      onPick={({ kind, name }) => onPick({ kind, name })}
      onClose={onClose}
    />
  );
}
