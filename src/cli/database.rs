//! The flag that every command with a database takes.

use clap::Args;

#[derive(Args)]
pub(super) struct Database {
    /// sqlite://FILE or postgres://USER:PASSWORD@HOST/NAME
    #[arg(
        long = "database",
        env = "DATABASE_URL",
        hide_env_values = true,
        default_value = "sqlite://solvery.db",
        global = true
    )]
    pub url: String,
}
