/// Faster than glibc's here, and it gives a password hash's 19 MB back, which glibc's may not.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gridhall::run(gridhall::Games::builtin())
}
