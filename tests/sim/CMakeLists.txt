# Link-time optimisation would bypass the spies. scripts/simulate builds without it.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()

gloam_tests(gloam_daemon gloam_session_internal persistence_support terminal_support)
target_link_libraries(sim_support PRIVATE gloam_session_render gloam_world_tools PkgConfig::sodium)
target_compile_definitions(sim_support
                           PUBLIC MECHANICS_WORLD_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}/world")

# The linker redirects calls of these functions to the spies, so the product needs no hooks. It
# redirects only calls between object files: each must stay in a different file from its callers.
# --undefined makes it take each spy from the static library before it reaches those calls.
foreach(name
        # link_wrappers.c
        game_advance_time game_submit_command hero_die knockout_defeat_hero level_add_creature
        notify_hero turn_run_hero
        # mechanic_coverage.c
        condition_test_all effect_run_selection level_reset_if_due mutation_change_tile
        pursuit_move_climbers status_run_turn trigger_on_arrival wind_up_begin wind_up_end
        # oracle_actions.c
        auto_action_take_step dispatch_accept_command dispatch_run_action follow_take_step
        frame_renderer_send_frame
        # oracle_displacement.c
        displacement_swap level_find_nearest_free_cell
        # oracle_effects.c
        effect_apply_status effect_blink effect_change_flag effect_change_tiles effect_create_field
        effect_cure effect_damage effect_darken effect_drop effect_enchant effect_give
        effect_give_experience effect_heal effect_make_noise effect_map_level effect_push_or_pull
        effect_recall effect_recharge effect_refuel effect_restore_mana effect_reveal
        effect_run_trigger effect_show_message effect_start_quest effect_steal effect_summon
        effect_take effect_taunt effect_teleport field_affect_creature mutation_move_creature
        # oracle_exploration.c
        vision_compute_sight
        # oracle_items.c
        game_loader_decode_level ground_item_drop level_free quest_turn_in_stage
        respawn_populate_level terrain_open_door
        # oracle_pause.c
        combat_resolve_attack pause_begin pause_set_away
        # oracle_reconnection.c
        game_acknowledge_unread presence_attach presence_remove_hero
        # oracle_rounds.c
        monster_ai_take_turn round_resolve_if_ready
        # server_control.c
        reachability_check_world session_manager_replace_game
        # fake_workers.c
        background_task_start db_worker_submit_call db_worker_submit_transaction log_line
        password_check password_hash preflight_process_start uv_available_parallelism
        # fake_net.c
        net_adopt_connection net_begin_batch net_can_hand_off net_close net_end_batch
        net_get_resume_token net_hand_off_connection net_hand_off_listeners net_is_congested
        net_queue_gmcp net_send net_set_certificate net_set_input_hidden net_set_resume_token
        net_start net_stop net_supports_gmcp net_supports_resume_token)
  target_link_options(sim_support INTERFACE LINKER:--wrap=${name},--undefined=__wrap_${name})
endforeach()

foreach(name
        action_queue_push aggro_resume_pursuers aggro_suspend_pursuers follow_wake_party
        frame_scheduler_request_now game_create knockout_count_round mail_store_queue_insert
        movement_take_step mutation_swap_creatures notify_interrupt party_attach_hero
        party_get_pace_ms path_search_run session_send_command threat_detect_new
        timer_heap_schedule unread_add_death view_build_for_player)
  target_link_options(sim_test_turn_mutations PRIVATE LINKER:--wrap=${name})
endforeach()

foreach(name
        creature_apply_status_bonuses exposure_includes_hero exposure_is_cell_dangerous
        hazard_view_fill inventory_grant_stack inventory_remove_stack item_state_consume_use
        level_set_field lighting_on_tile_changed lighting_update vision_sense_creature)
  target_link_options(sim_test_mechanic_mutations PRIVATE LINKER:--wrap=${name})
endforeach()

foreach(name
        hazard_view_fill perception_sense_cell planner_find_path view_build_for_player)
  target_link_options(sim_test_hidden_state PRIVATE LINKER:--wrap=${name})
endforeach()

add_executable(simulate long/simulate.c)
set_target_properties(simulate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(simulate PRIVATE sim_support)
