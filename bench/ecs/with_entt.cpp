/* EnTT, with no change tracking: once with a view, and once with an owning group, which keeps the matches packed. */
#include <entt/entity/registry.hpp>
#include <vector>

#include "contender.h"

namespace
{

struct scene {
    entt::registry registry;
    std::vector<entt::entity> entities, shuffled;
};

template <bool grouped> void *open_scene(size_t count)
{
    auto *s = new scene;
    s->entities.assign(count, entt::null);
    if (grouped)
        s->registry.group<position, velocity>();
    return s;
}

void close_scene(void *state)
{
    delete static_cast<scene *>(state);
}

void choose(void *state, const bool *moving)
{
    auto &s = *static_cast<scene *>(state);
    /* Emptied first, so that velocities lie in the order of positions, which suits a view best. */
    s.registry.clear<velocity>();
    for (size_t i = 0; i < s.entities.size(); i++)
        if (moving[i])
            s.registry.emplace<velocity>(s.entities[i], first_velocity(i));
}

void shuffle(void *state, const uint32_t *order)
{
    auto &s = *static_cast<scene *>(state);
    for (size_t i = 0; i < s.entities.size(); i++)
        s.shuffled.push_back(s.entities[order[i]]);
}

uint64_t create(void *state)
{
    auto &s = *static_cast<scene *>(state);
    for (size_t i = 0; i < s.entities.size(); i++) {
        entt::entity entity = s.entities[i] = s.registry.create();
        s.registry.emplace<position>(entity, first_position(i));
        s.registry.emplace<velocity>(entity, first_velocity(i));
    }
    return s.registry.storage<velocity>().size();
}

template <bool grouped> uint64_t iterate(void *state)
{
    auto &registry = static_cast<scene *>(state)->registry;
    uint64_t count = 0;
    auto step = [&count](position &at, const velocity &speed) {
        advance(&at, &speed);
        count++;
    };
    if (grouped)
        registry.group<position, velocity>().each(step);
    else
        registry.view<position, const velocity>().each(step);
    return count;
}

uint64_t get(void *state)
{
    auto &s = *static_cast<scene *>(state);
    uint64_t sum = 0;
    for (size_t i = 0; i < s.shuffled.size(); i++)
        sum += digest(&s.registry.get<position>(s.shuffled[i])) * i;
    return sum;
}

uint64_t add_remove(void *state)
{
    auto &s = *static_cast<scene *>(state);
    for (entt::entity entity : s.entities)
        s.registry.emplace<health>(entity, 50, 100);
    uint64_t added = s.registry.storage<health>().size();
    for (entt::entity entity : s.entities)
        s.registry.remove<health>(entity);
    return added - s.registry.storage<health>().size();
}

uint64_t destroy(void *state)
{
    auto &s = *static_cast<scene *>(state);
    for (entt::entity entity : s.entities)
        s.registry.destroy(entity);
    return s.registry.storage<position>().size();
}

template <bool grouped> constexpr contender with_entt(const char *name)
{
    return {name,   open_scene<grouped>, close_scene, choose,     shuffle, nullptr,
            create, iterate<grouped>,    get,         add_remove, destroy};
}

} // namespace

const contender with_entt_view = with_entt<false>("EnTT view");
const contender with_entt_group = with_entt<true>("EnTT group");
