import { Argument, Command } from 'commander';
import { defaultFolderOf, siteCommand, startCommand } from '../services/service-commands.js';
import type { DoctorFlags, Service } from './configuration.js';

const SERVICES: Service[] = ['start', 'site', 'aggregator'];

type Flags = Omit<DoctorFlags, 'data'> & { readonly data?: string };

export function doctorCommand(): Command {
  const command = new Command('doctor')
    .description("check a service's configuration, brokers, topics, clocks and disk, and change nothing")
    .addArgument(new Argument('[service]', 'the command whose flags follow').choices(SERVICES).default('start'));
  const options = [...siteCommand().options, ...startCommand().options];
  for (const option of new Map(options.map((each) => [each.long, each])).values())
    command.addOption(option.makeOptionMandatory(false));

  return command.action(async (service: Service, flags: Flags) => {
    const { runDoctor } = await import('./examine.js');
    const data = flags.data ?? defaultFolderOf(service, flags.name);
    if (!(await runDoctor(command.parent ?? command, service, { ...flags, data }))) process.exitCode = 1;
  });
}
