//! Reads files. It is a binary of its own, so that it loads only when someone imports.

fn main() {
    aks_worker::serve(|(scene, import), files, reply| {
        reply(aks_worker::import(&scene, &import, files, reply), &[]);
    });
}
