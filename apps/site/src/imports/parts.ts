import { Importer } from './importer.js';
import { ImportsController } from './imports.controller.js';
import { Precedents } from './precedents.js';

export const IMPORTS = { controllers: [ImportsController], providers: [Importer, Precedents] };
