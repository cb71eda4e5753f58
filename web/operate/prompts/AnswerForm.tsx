import { PenLine } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Scalar } from '../../../engine/documents/model.ts';
import type { Question } from '../../../engine/phase/status-types.ts';
import { Button } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { EntryField } from '../../entry/EntryField.tsx';
import { readEntry, showBounds, type Wanted } from '../../entry/read-entry.ts';

interface AnswerFormProps {
  prompt: Question;
  onBegin?: () => void;
  /** The answer is ready to be signed. */
  onAnswer: (value: Scalar) => void;
}

export function AnswerForm({ prompt, onBegin, onAnswer }: AnswerFormProps): ReactElement {
  const [text, setText] = useState('');
  const [submitted, setSubmitted] = useState(false);

  if (prompt.form === 'acknowledge') {
    return (
      <div className="row">
        <Button variant="primary" icon={PenLine} onClick={() => onAnswer(true)}>
          Acknowledge
        </Button>
      </div>
    );
  }
  if (prompt.form === 'choice') {
    return (
      <div className="row prompt-options">
        {[...new Set(prompt.options)].map((option) => (
          <Button key={option} onClick={() => onAnswer(option)}>
            {option}
          </Button>
        ))}
      </div>
    );
  }

  const wanted: Wanted =
    prompt.form === 'value'
      ? { type: 'REAL', unit: prompt.unit, min: prompt.min, max: prompt.max }
      : { type: 'STRING' };
  const submit = (): void => {
    const entry = readEntry(text, wanted);
    setSubmitted(true);
    if (entry.kind === 'value') onAnswer(entry.value);
  };
  return (
    <Form className="prompt-entry" onSubmit={submit}>
      <EntryField
        label={prompt.form === 'value' ? 'Value' : 'Text'}
        hint={showBounds(wanted)}
        wanted={wanted}
        text={text}
        submitted={submitted}
        onChange={(typed) => {
          onBegin?.();
          setSubmitted(false);
          setText(typed);
        }}
      />
      <Button type="submit" variant="primary" icon={PenLine}>
        Answer
      </Button>
    </Form>
  );
}
