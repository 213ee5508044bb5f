import type { Plugin } from 'vite';

export function viteLicences(fileName: string, otherFiles: string[]): Plugin;
