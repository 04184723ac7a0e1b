// Matching a normal map to an atlas.
#include "image/atlas.h"

#include "base/error.h"

bool gr_normals_share_layout(const gr_atlas *atlas, const gr_atlas *normals) {
    goral_size page = atlas->pages[0]->size;
    goral_size other = normals->pages[0]->size;
    return atlas->page_count == 1 && normals->region_count == 1 && page.width == other.width &&
           page.height == other.height && normals->regions[0].width == (float)page.width &&
           normals->regions[0].height == (float)page.height;
}

bool gr_normals_check(const gr_atlas *atlas, const gr_atlas *normals, goral_error *error) {
    if (gr_normals_share_layout(atlas, normals))
        return true;
    goral_size page = atlas->pages[0]->size;
    goral_size other = normals->pages[0]->size;
    if (normals->region_count != atlas->region_count)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "normals must be a sheet of %d frames or one image of %dx%d, and it has %d "
                       "on an image of %dx%d",
                       atlas->region_count, page.width, page.height, normals->region_count,
                       other.width, other.height);
    for (int32_t i = 0; normals->page_count > 1 && i < atlas->region_count; i++)
        if (normals->regions[i].page != atlas->regions[i].page)
            return gr_fail(error, GORAL_ERROR_ARGUMENT,
                           "frame %d is on page %g of the sheet but page %g of normals", i,
                           atlas->regions[i].page, normals->regions[i].page);
    return true;
}
