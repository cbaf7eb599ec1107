from bp.cli import main

main()
