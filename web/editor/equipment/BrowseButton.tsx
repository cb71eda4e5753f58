import { FolderSearch } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/Button.tsx';
import { asUnit } from '../forms/use-units.ts';
import { useEditor } from '../use-editor.ts';
import { NodeBrowser, type Picking } from './NodeBrowser.tsx';
import './equipment.css';

/** Opens the unit's server to pick from. Without `text` it is an icon, to fill a cell of a row. */
export function BrowseButton({ text, ...picking }: Picking & { text?: string }): ReactElement {
  const connection = useEditor((state) => (state.editable ? asUnit(state.document).spec.connection : undefined));
  const [open, setOpen] = useState(false);
  return (
    <div className="node-browse">
      {connection && (
        <Button
          variant="quiet"
          size="small"
          icon={FolderSearch}
          aria-label={text ?? picking.title}
          title={picking.title}
          onClick={() => setOpen(true)}
        >
          {text}
        </Button>
      )}
      {connection && open && <NodeBrowser {...picking} connection={connection} onClose={() => setOpen(false)} />}
    </div>
  );
}
