import { Suspense, useDeferredValue, type ReactElement, type ReactNode } from 'react';

/**
 * Shows `placeholder` first, and renders what is slow or loaded lazily in the background. A bare `Suspense` would do
 * too, but once it has shown its fallback React holds the content back for 300 ms.
 */
export function AfterPaint({ placeholder, children }: { placeholder?: ReactNode; children: ReactNode }): ReactElement {
  const painted = useDeferredValue(true, false);
  return <Suspense fallback={placeholder}>{painted ? children : placeholder}</Suspense>;
}
