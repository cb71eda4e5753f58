import type { ComponentProps, ReactElement } from 'react';
import { StField } from '../code/StField.tsx';

interface CodeFieldProps extends ComponentProps<typeof StField> {
  /** Stands above the editor, where `label` is its whole accessible name. */
  caption: string;
  hint?: string;
}

export function CodeField({ caption, hint, ...props }: CodeFieldProps): ReactElement {
  return (
    <div className="field form-code" data-size={props.size}>
      <span className="form-caption">{caption}</span>
      <StField {...props} />
      {hint && <p className="field-notes">{hint}</p>}
    </div>
  );
}
