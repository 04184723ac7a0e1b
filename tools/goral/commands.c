// The table of commands.
#include "commands.h"

extern const command view_command, render_command, info_command, pose_command, pick_command,
    sim_command, hike_command, edit_command, new_command;

const command *const commands[] = {
    &view_command, &render_command, &info_command, &pose_command, &pick_command,
    &sim_command,  &hike_command,   &edit_command, &new_command,  NULL,
};

const option program_options[] = {
    {"--help", "-h", .help = "Show this help; after a command, show that command's"},
    {"--version", .help = "Show the version, and the SIMD path in use"},
    {0},
};

const option help_option = {"--help", "-h", .help = "Show this help"};
