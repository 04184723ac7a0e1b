// Prints 42 if goral::core works.
#include <goral/scene.h>

#include <stdio.h>

int main(void) {
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 2}, NULL);
    goral_scene *scene =
        goral_scene_create(&(goral_scene_desc){.jobs = goral_thread_pool_jobs(pool)}, NULL);
    for (int i = 0; i < 42; i++)
        goral_scene_step(scene, NULL);
    printf("%d", (int)goral_scene_steps(scene));
    goral_scene_destroy(scene);
    goral_thread_pool_destroy(pool);
    return 0;
}
