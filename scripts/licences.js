// A bundle is a copy of other people's packages, so their licences go with it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

function sectionOf(folder) {
  const {
    name,
    version,
    license = 'see below',
    author,
    homepage,
  } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  if (texts.length === 0)
    texts.push(`It has no licence file. By ${author?.name ?? author ?? 'its authors'}. ${homepage ?? ''}`);
  return [`## ${name} - ${version} (${license.type ?? license})`, ...texts].join('\n\n');
}

/** The licences of the packages that these files belong to. */
function licencesOf(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const sections = [...new Set([...folders].map(sectionOf))].toSorted();
  return `${['# Licences of the bundled packages', ...sections].join('\n\n')}\n`;
}

export const rspackLicences = (fileName) => (compiler) => {
  compiler.hooks.thisCompilation.tap('licences', (compilation) => {
    compilation.hooks.processAssets.tap('licences', () => {
      const files = [...compilation.modules].map(({ resource = '' }) => resource);
      compilation.emitAsset(fileName, new compiler.rspack.sources.RawSource(licencesOf(files)));
    });
  });
};

/** Vite's own `build.license` sees neither fonts nor the service worker, which is built apart. */
export const viteLicences = (fileName, otherFiles) => ({
  name: 'licences',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName, source: licencesOf([...this.getModuleIds(), ...otherFiles]) });
  },
});
