import * as Menu from '@radix-ui/react-dropdown-menu';
import { FileCode, FileDown, Image } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Document } from '../../../engine/documents/model.ts';
import { exportFormats, type ExportFormat } from '../../../engine/plcopen/formats.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import '../../ui/menu.css';
import { download } from './files.ts';

const ITEMS = { xml: { icon: FileCode, label: 'PLCopen XML' }, svg: { icon: Image, label: 'SVG picture' } };

interface ExportMenuProps {
  document: Document;
  text: () => string;
  size?: 'small';
}

/** The formats for other tools. Nothing for a document without a chart. */
export function ExportMenu({ document, text, size }: ExportMenuProps): ReactElement | null {
  const { run, error, dismissError } = useAction();
  const { name } = document.metadata;
  const formats = exportFormats(document);
  const save = (format: ExportFormat): void =>
    run(async () => {
      const { exportPlcopen, exportSvg } = await import('../../../engine/plcopen/index.ts');
      const written = format === 'xml' ? exportPlcopen(text(), new Date().toISOString()) : exportSvg(document);
      if (!written.ok) throw new Error(`${written.message}.`);
      download(name, written.value, format);
    });
  if (formats.length === 0) return null;
  const what = formats.map((format) => format.toUpperCase()).join(' or ');
  return (
    <>
      <Menu.Root modal={false}>
        <Menu.Trigger asChild>
          <Button
            variant="quiet"
            size={size}
            icon={FileDown}
            aria-label={`Export ${name} as ${what}`}
            title={`Export as ${what}`}
          />
        </Menu.Trigger>
        <Menu.Content className="menu" align="end" collisionPadding={8} loop>
          <Menu.Group>
            {formats.map((format) => {
              const { icon: Icon, label } = ITEMS[format];
              return (
                <Menu.Item key={format} onSelect={() => save(format)}>
                  <Icon aria-hidden />
                  {label}
                </Menu.Item>
              );
            })}
          </Menu.Group>
        </Menu.Content>
      </Menu.Root>
      {error && (
        <Dialog title={`${name} was not exported`} description={error.message} onClose={dismissError}>
          <DialogActions>
            <Button onClick={dismissError}>Close</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
