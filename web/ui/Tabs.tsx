import * as Radix from '@radix-ui/react-tabs';
import type { ReactElement, ReactNode } from 'react';
import './tabs.css';

interface TabsProps<Id extends string> {
  /** The accessible name of the row of tabs. */
  label: string;
  tabs: readonly { id: Id; label: ReactNode }[];
  value: Id;
  onChange: (id: Id) => void;
  /** At the far end of the row of tabs. */
  aside?: ReactNode;
  /** The panel of the chosen tab. It fills the height that is left. */
  children: ReactNode;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  value,
  onChange,
  aside,
  children,
}: TabsProps<Id>): ReactElement {
  const choose = (id: string): void => onChange(tabs.find((tab) => tab.id === id)?.id ?? value);
  return (
    <Radix.Root className="tabs" value={value} onValueChange={choose}>
      <div className="tab-row">
        <Radix.List className="tab-list" aria-label={label}>
          {tabs.map((tab) => (
            <Radix.Trigger key={tab.id} className="tab" value={tab.id}>
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {aside}
      </div>
      <Radix.Content className="tab-panel" value={value}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
