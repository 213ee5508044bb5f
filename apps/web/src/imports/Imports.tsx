import type { Hotel } from '@roomlog/contracts';
import { useState, type ReactNode } from 'react';
import { Managed } from '../hotels/Managed.js';
import { FileChooser } from './FileChooser.js';
import { FileImport } from './FileImport.js';

export function Imports(): ReactNode {
  return <Managed>{(hotel) => <ImportInto hotel={hotel} />}</Managed>;
}

function ImportInto({ hotel }: { hotel: Hotel }): ReactNode {
  const [file, setFile] = useState<File>();
  if (!file) return <FileChooser hotel={hotel} onChoose={setFile} />;
  return <FileImport hotel={hotel} file={file} onClose={() => setFile(undefined)} />;
}
