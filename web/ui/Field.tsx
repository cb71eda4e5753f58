import { CircleAlert } from 'lucide-react';
import { createContext, use, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import './field.css';

const ControlProps = createContext<{ id?: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>({});

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | null;
  /** One `Input`, `Select` or `TextArea`, which the label, hint and error then describe. */
  children: ReactNode;
}

export function Field({ label, hint, error, children }: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <ControlProps value={{ id, 'aria-describedby': `${id}-notes`, 'aria-invalid': Boolean(error) }}>
        {children}
      </ControlProps>
      <div id={`${id}-notes`} className="field-notes">
        {error && (
          <p className="field-error" role="alert">
            <CircleAlert aria-hidden />
            {error}
          </p>
        )}
        {hint && <p>{hint}</p>}
      </div>
    </div>
  );
}

/** `unit` is shown inside the box, after the value. */
export function Input({ unit, className = '', ...rest }: { unit?: string } & ComponentProps<'input'>): ReactElement {
  const input = <input className={`input ${className}`} {...use(ControlProps)} {...rest} />;
  if (!unit) return input;
  return (
    <div className="input-with-unit">
      {input}
      <span>{unit}</span>
    </div>
  );
}

export function Select({ className = '', ...rest }: ComponentProps<'select'>): ReactElement {
  return <select className={`input ${className}`} {...use(ControlProps)} {...rest} />;
}

export function TextArea({ className = '', ...rest }: ComponentProps<'textarea'>): ReactElement {
  return <textarea className={`input ${className}`} {...use(ControlProps)} {...rest} />;
}

/** A checkbox or radio button with its label, as one target. */
export function Choice({ children, ...rest }: { type: 'checkbox' | 'radio' } & ComponentProps<'input'>): ReactElement {
  return (
    <label className="choice">
      <input {...rest} />
      <span>{children}</span>
    </label>
  );
}
